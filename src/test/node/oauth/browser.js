// The program that BROWSER names: node browser.js LINK.
import { browse } from "./browse.js";

await browse(process.argv[2]);
