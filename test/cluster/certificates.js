// A company's own certificate authority, made with openssl.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

function certificate(folder, name, ...extra) {
  const [cert, key] = ['crt', 'key'].map((kind) => join(folder, `${name}.${kind}`));
  const request = 'req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256'.split(' ');
  execFileSync('openssl', [...request, '-subj', `/CN=${name}`, '-out', cert, '-keyout', key, ...extra], {
    stdio: 'pipe',
  });
  return { cert, key };
}

/** `cert` is its own file. `issue` gives the files of a certificate, for names such as `IP:127.0.0.1`. */
export function createAuthority(folder, name = 'authority') {
  const { cert, key } = certificate(folder, name);
  const issue = (subject, names = `DNS:${subject}`) =>
    certificate(
      folder,
      subject,
      ...['-CA', cert, '-CAkey', key].concat(
        ['basicConstraints=CA:FALSE', `subjectAltName=${names}`].flatMap((text) => ['-addext', text]),
      ),
    );
  return { cert, issue };
}
