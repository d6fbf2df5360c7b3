// Only help text is wrapped, so the real module can wait until then.
export default (...args) => require('wrap-ansi').default(...args);
