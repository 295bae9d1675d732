// What the build makes of a ruleset that is all data.
declare module '*/about.yaml' {
  const ruleset: import('./from-data.js').RulesetData;
  export default ruleset;
}
