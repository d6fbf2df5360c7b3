// yargs climbs to a package.json for a version and for settings of its own. aiwg gives it both.
export default () => undefined;
