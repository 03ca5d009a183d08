@import dev.patchbay.io.Texts
@param dev.patchbay.protocol.Fields log
<li><b>${Texts.shorten(String.valueOf(log.text("level")), 20)}</b> ${log.has("data") ? Texts.shorten(log.get("data").plain(), 2000) : ""}</li>
