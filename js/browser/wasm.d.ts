/** The build turns such an import into a data URL. */
declare module '*.wasm' {
  const url: string;
  export default url;
}
