@import dev.patchbay.console.tools.Block
@import dev.patchbay.console.tools.Offering
@param Block block
<figure class="stack tight">
  @if(!block.caption().isEmpty())<figcaption class="muted small lines">${block.caption()}</figcaption>@endif
  @if(block.kind() == Block.Kind.IMAGE)
    <img src="${block.content()}" alt="An image in the result">
  @elseif(block.kind() == Block.Kind.AUDIO)
    <audio controls src="${block.content()}"></audio>
  @elseif(block.kind() == Block.Kind.DOWNLOAD)
    <%-- Templates put no data: address in a link, so the script does, on a click. --%>
    <a class="button" href="#" data-bytes="${block.content()}" download="resource.bin">@template.icon("download")Download</a>
  @elseif(block.kind() == Block.Kind.LINK)
    <a class="mono lines" href="${Offering.address(dev.patchbay.protocol.ListKind.RESOURCES, block.content())}">${block.content()}</a>
  @else
    @template.workbench.text(block.content(), 1_000_000)
  @endif
</figure>
