// The archive's first page leads on to the viewer in the language of `?lang`, or of the browser.
const wanted = new URLSearchParams(location.search).get('lang') ?? navigator.language;
location.replace(`${/^zh\b/i.test(wanted) ? 'zh-CN' : 'en'}/index.html${location.hash}`);
