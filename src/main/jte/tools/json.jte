@import dev.patchbay.console.tools.Offering
@param dev.patchbay.protocol.Fields value
<label data-path="${Offering.RAW}">
  <span class="unseen">Arguments as JSON</span>
  <textarea name="${Offering.RAW}" class="mono" rows="8" spellcheck="false">${dev.patchbay.console.tools.JsonText.indented(value)}</textarea>
</label>
