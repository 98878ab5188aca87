// Serves a folder on loopback:  node serve.js FOLDER [PORT]
import { context } from 'esbuild';

const [servedir, wanted] = process.argv.slice(2);
const server = await context({});
const { port } = await server.serve({
  servedir,
  host: '127.0.0.1',
  port: wanted ? Number(wanted) : undefined,
});
console.log(`The playground is at http://127.0.0.1:${port}/ until you press Ctrl-C.`);
