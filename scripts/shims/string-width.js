// The real module builds Unicode tables on load. Printable ASCII needs none of them.
export default (text, options) =>
  /^[ -~\n]*$/.test(text) ? text.replaceAll('\n', '').length : require('string-width').default(text, options);
