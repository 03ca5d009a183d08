// Tools that give a number back as a string.
import { text } from "../tools.js";
import { addTools } from "./extend.js";

addTools({
  string_id(_, call) {
    call.id = String(call.id);
    return text("answered");
  },
  string_token(_, call) {
    call.meta.progressToken = String(call.meta.progressToken);
    call.progress(1, 1);
    return text("reported");
  },
});
