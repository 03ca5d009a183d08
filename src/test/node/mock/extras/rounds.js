// A modern server's round of input, in whatever shape the test gives.
import { InputRequired } from "../call.js";
import { text } from "../tools.js";
import { addTools } from "./extend.js";

addTools({
  /** Answers the retry with what it brought. */
  one_round(args, { params: { inputResponses, requestState } }) {
    if (!inputResponses && !requestState) throw new InputRequired(args.inputRequests, args.requestState);
    return text(JSON.stringify({ inputResponses, requestState }));
  },
});
