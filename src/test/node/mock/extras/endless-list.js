// Every page of tools leads to a new one.
import { legacyMethods } from "./extend.js";

legacyMethods["tools/list"] = ({ params }) => ({ tools: [], nextCursor: String(Number(params.cursor ?? 0) + 1) });
