// What a solution uses of Node.js, for a TypeScript compiler that cannot be told to skip types.
declare var require: any, process: any, console: any, module: any, __dirname: string, mazefuzzCall: any;
declare module "*";
