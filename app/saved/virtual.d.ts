declare module 'virtual:public-files' {
  /** Base64, by path. */
  const files: Map<string, string>;
  export default files;
}
