declare module "npm-packlist" {
  export default function packlist(tree: { path: string; package: object }): Promise<string[]>;
}
