@import dev.patchbay.console.Formats
@import dev.patchbay.console.playground.Chat
@import dev.patchbay.playground.Conversation
@import java.util.List
@param List<Conversation.Summary> conversations
<table>
  <tbody>
    @for(Conversation.Summary each : conversations)
      <tr>
        <td>
          <a class="name clamp one" href="${Chat.pathOf(each.id())}">${each.title()}</a>
          <small class="muted clamp one">${each.models()}</small>
        </td>
        <td class="fit muted not-on-phone">${Formats.count(each.turns(), "message")}</td>
        <td class="fit muted">@template.time(each.updatedAt())</td>
      </tr>
    @endfor
  </tbody>
</table>
