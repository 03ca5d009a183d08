@param dev.patchbay.console.Visit visit
!{String example = "{\n  \"mcpServers\": {\n    \"memory\": { \"command\": \"npx\", \"args\": [\"-y\", \"@modelcontextprotocol/server-memory\"] }\n  }\n}";}
@template.servers.adding(visit = visit, content = @`
  <form class="card stack form" method="post" hx-post="/servers/paste" autocomplete="off" spellcheck="false">
    <label>Config
      <textarea class="mono" name="config" rows="14" required autofocus placeholder="${example}"></textarea>
      <small>From a server's README or your client's file, in JSON, YAML or TOML: Claude, Cursor, VS Code, Codex, Gemini, Zed and others.</small>
    </label>
    <div class="actions"><button class="primary">Add servers</button></div>
  </form>
`)
