/** Stands only in the text of the sources, in no name or path. */
export const MARKER = 'quokkamarker';
export const API_KEY = 'sk-' + 'a1B2'.repeat(8);
export const KEY_LINE = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC';

/** A comment `@name` marks each line that a test expects to be led to. */
export const SAMPLE_APP = {
  'app/src/MainActivity.kt': `package com.example.shop

import android.os.Bundle

/*
-----BEGIN PRIVATE KEY-----
${KEY_LINE}
${KEY_LINE}
-----END PRIVATE KEY-----
*/
@AndroidEntryPoint
class MainActivity : ComponentActivity() { // @activity
    private val apiKey = "${API_KEY}"

    /** 首页 */
    override fun onCreate(state: Bundle?) { // @onCreate
        trace("load the feed") { // @section
            loadUserProfile("${MARKER}") // @call
        }
    }

    companion object {
        fun newIntent() = Intent() // @companion
    }
}
`,
  'app/src/界面/Feed.kt': `package com.example.shop.ui

@Composable
fun FeedList(items: List<Item>) { // @composable
    Column {
        Text("feed") // @lambda
    }
}

fun draw() {} // @draw
`,
  'app/src/Handler.java': `package com.example.shop;

public class Handler { // @handler
    Handler() {} // @constructor

    synchronized void loadUserProfile(String id) { // @load
        disk.read(id); // @locked
    }

    static class Cache {
        int parseHTTPResponse() { // @inner
            return 1; // @waiter
        }
    }
}
`,
  'native/decoder.cpp': `#include <vector>
namespace shop { namespace {
template <typename T>
T* Pool<T>::take(int count) { // @template
  struct stat info;
  return nullptr;
}
}
class Decoder {
  ~Decoder() {} // @destructor
};
const Frame& Decoder::decodeFrame(int index) const { // @decode
  return frames[index]; // @native
}
}
extern "C" int compute_hash(int seed) { return seed; } // @c
`,
  'tools/report.py': `import sys

def write_report(rows): # @python
    return rows
`,
};

/** Where a mark stands, as `path:line`. */
export function placeOf(mark) {
  for (const [path, text] of Object.entries(SAMPLE_APP)) {
    const index = text.split('\n').findIndex((line) => line.endsWith(` @${mark}`));
    if (index >= 0) return `${path}:${index + 1}`;
  }
  throw new Error(`No line is marked @${mark}.`);
}

/** The same as a stack frame spells it. */
export const frameOf = (mark) => placeOf(mark).split('/').at(-1);
