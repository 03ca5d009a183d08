# This document is the API's router, too: see Operation. Two extensions say who may call what.
#   x-admin: only an admin's key
#   x-tool:  only a key that may use this built-in tool
openapi: 3.1.0
info:
  title: Patchbay
  version: "1"
  description: Everything here concerns the workspace of the key or token that is sent.
  license: { name: MIT, identifier: MIT }
servers:
  - url: /api
security:
  - key: []

paths:
  /me:
    get:
      operationId: whoAmI
      summary: Whose key this is, and what it may reach
      responses:
        "200": { description: The caller, content: { application/json: { schema: { $ref: "#/components/schemas/Caller" } } } }
        default: { $ref: "#/components/responses/Refusal" }

  /servers:
    get:
      operationId: listServers
      summary: The servers and how they are doing on this node, without their secrets
      x-admin: true
      responses:
        "200": { description: The servers, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Server" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: addServer
      summary: Store a server. No variable is expanded, and its command or host must be an allowed one.
      x-admin: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, entry]
              additionalProperties: false
              properties:
                name: { type: string }
                entry: { type: object, description: As in mcpServers }
      responses:
        "201": { description: The server, content: { application/json: { schema: { $ref: "#/components/schemas/Server" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /servers/{name}:
    get:
      operationId: getServer
      summary: One server
      x-admin: true
      parameters: [{ $ref: "#/components/parameters/Name" }]
      responses:
        "200": { description: The server, content: { application/json: { schema: { $ref: "#/components/schemas/Server" } } } }
        default: { $ref: "#/components/responses/Refusal" }
    patch:
      operationId: changeServer
      summary: Change a stored server
      x-admin: true
      parameters: [{ $ref: "#/components/parameters/Name" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                entry: { type: object, description: A JSON merge patch }
                enabled: { type: boolean }
      responses:
        "200": { description: The server, content: { application/json: { schema: { $ref: "#/components/schemas/Server" } } } }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      operationId: removeServer
      summary: Delete a stored server, with its secrets
      x-admin: true
      parameters: [{ $ref: "#/components/parameters/Name" }]
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }
  /servers/{name}/restart:
    post:
      operationId: restartServer
      summary: Start it anew, on the node that gets the request
      x-admin: true
      parameters: [{ $ref: "#/components/parameters/Name" }]
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }
  /servers/{name}/changes:
    get:
      operationId: listChanges
      summary: A pinned server's tools that wait for approval
      x-admin: true
      parameters: [{ $ref: "#/components/parameters/Name" }]
      responses:
        "200": { description: The changes, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Change" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: approveChanges
      summary: Approve changes
      x-admin: true
      parameters: [{ $ref: "#/components/parameters/Name" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [fingerprints]
              additionalProperties: false
              properties:
                fingerprints: { $ref: "#/components/schemas/Texts" }
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }
  /registry:
    get:
      operationId: searchRegistry
      summary: The registry's servers whose names contain the query
      x-admin: true
      parameters:
        - { name: query, in: query, required: true, schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
      responses:
        "200": { description: The listings, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Listing" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: installServer
      summary: Store one of the registry's servers
      x-admin: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [server]
              additionalProperties: false
              properties:
                server: { type: string, description: Its name in the registry }
                version: { type: string, default: latest }
                kind: { enum: [npm, pypi, oci, remote] }
                name: { type: string, description: Its name here }
                values: { type: object, writeOnly: true, additionalProperties: { type: string } }
      responses:
        "201": { description: The server, content: { application/json: { schema: { $ref: "#/components/schemas/Server" } } } }
        default: { $ref: "#/components/responses/Refusal" }

  /keys:
    get:
      operationId: listKeys
      summary: The keys, newest first
      x-admin: true
      responses:
        "200": { description: The keys, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Key" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: createKey
      summary: Make a key, which is shown only in this reply and ends no later than yours
      x-admin: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                user: { type: string, description: "Your own, or by default a user of its own" }
                tools: { type: array, items: { type: string }, default: ["*"] }
                admin: { type: boolean, default: false }
                expires: { type: string, format: date-time }
      responses:
        "201": { description: The key, content: { application/json: { schema: { $ref: "#/components/schemas/Key", required: [key] } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /keys/{id}:
    delete:
      operationId: revokeKey
      summary: End a key, and its open sessions and streams
      x-admin: true
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }

  /tools:
    get:
      operationId: listTools
      summary: The tools that the key may call, or those that best fit a query
      parameters:
        - { name: query, in: query, schema: { type: string, minLength: 1, maxLength: 2000 } }
        - { name: limit, in: query, description: Only with a query, schema: { type: integer, minimum: 1, maximum: 50, default: 5 } }
      responses:
        "200": { $ref: "#/components/responses/Definitions" }
        default: { $ref: "#/components/responses/Refusal" }
  /tools/{name}:
    post:
      operationId: callTool
      summary: Call a tool. Its own failure is a result with isError.
      parameters: [{ $ref: "#/components/parameters/Name" }]
      requestBody: { $ref: "#/components/requestBodies/Arguments" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        default: { $ref: "#/components/responses/Refusal" }
  /prompts:
    get:
      operationId: listPrompts
      summary: The prompts that the key may get
      responses:
        "200": { $ref: "#/components/responses/Definitions" }
        default: { $ref: "#/components/responses/Refusal" }
  /prompts/{name}:
    post:
      operationId: getPrompt
      summary: Fill a prompt in
      parameters: [{ $ref: "#/components/parameters/Name" }]
      requestBody: { $ref: "#/components/requestBodies/Arguments" }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        default: { $ref: "#/components/responses/Refusal" }
  /resources:
    get:
      operationId: listResources
      summary: The resources that the key may read, and then the templates
      responses:
        "200": { $ref: "#/components/responses/Definitions" }
        default: { $ref: "#/components/responses/Refusal" }
  /resources/contents:
    get:
      operationId: readResource
      summary: Read a resource
      parameters:
        - { name: uri, in: query, required: true, schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Result" }
        default: { $ref: "#/components/responses/Refusal" }

  /activity:
    get:
      operationId: listCalls
      summary: The latest calls, oldest first. Only an admin sees other people's.
      parameters:
        - { $ref: "#/components/parameters/Server" }
        - { name: item, in: query, description: As its server names it, schema: { type: string } }
        - { name: user, in: query, description: A user or a key's id, schema: { type: string } }
        - { name: outcome, in: query, schema: { $ref: "#/components/schemas/Outcome" } }
        - { name: since, in: query, schema: { type: string, format: date-time } }
        - { name: after, in: query, description: 'An earlier reply''s "next", for what has come since', schema: { type: integer, minimum: 0, maximum: 9007199254740991 } }
        - { name: limit, in: query, description: Only without "after", schema: { type: integer, minimum: 1, maximum: 10000, default: 100 } }
      responses:
        "200":
          description: The calls
          content:
            application/json:
              schema:
                type: object
                required: [calls, next]
                properties:
                  calls: { type: array, items: { $ref: "#/components/schemas/Call" } }
                  next: { type: integer }
        default: { $ref: "#/components/responses/Refusal" }
  /activity/usage:
    get:
      operationId: usage
      summary: Calls, error rate and latency, the most called first
      parameters: [{ $ref: "#/components/parameters/Period" }, { $ref: "#/components/parameters/By" }, { $ref: "#/components/parameters/Server" }]
      responses:
        "200": { description: The figures, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Usage" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /activity/trending:
    get:
      operationId: trending
      summary: A ranking by installs, calls and recent use
      parameters: [{ $ref: "#/components/parameters/Period" }, { $ref: "#/components/parameters/By" }, { $ref: "#/components/parameters/Server" }]
      responses:
        "200": { description: The ranking, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Trend" } } } } }
        default: { $ref: "#/components/responses/Refusal" }

  /notifications:
    get:
      operationId: listNotifications
      summary: The notifications, newest first
      x-tool: pluggedin_list_notifications
      parameters:
        - { name: unread, in: query, schema: { type: boolean, default: false } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 50 } }
      responses:
        "200": { description: The notifications, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Notification" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: sendNotification
      summary: Raise a notification
      x-tool: pluggedin_send_notification
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [message]
              additionalProperties: false
              properties:
                message: { type: string, minLength: 1, maxLength: 20000 }
                title: { type: string, maxLength: 255 }
                severity: { enum: [INFO, SUCCESS, WARNING, ALERT], default: INFO }
                sendEmail: { type: boolean, default: false }
      responses:
        "201":
          description: It is stored
          content:
            application/json:
              schema:
                type: object
                required: [id, message]
                properties: { id: { type: string }, message: { type: string }, emailQueued: { type: boolean } }
        default: { $ref: "#/components/responses/Refusal" }
  /notifications/{id}:
    patch:
      operationId: markNotification
      summary: Mark it as read or acknowledged
      x-tool: pluggedin_mark_notification_done
      parameters: [{ $ref: "#/components/parameters/Id" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [state]
              additionalProperties: false
              properties: { state: { enum: [read, acknowledged] } }
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      operationId: deleteNotification
      summary: Delete it
      x-tool: pluggedin_delete_notification
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }

  /documents:
    get:
      operationId: listDocuments
      summary: A page of the documents that the caller may see
      x-tool: pluggedin_list_documents
      parameters:
        - { name: sort, in: query, schema: { enum: [date_desc, date_asc, title, size], default: date_desc } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 50 } }
        - { name: offset, in: query, schema: { type: integer, minimum: 0, maximum: 1000000000, default: 0 } }
        - { $ref: "#/components/parameters/Filters" }
      responses:
        "200":
          description: The page
          content:
            application/json:
              schema:
                type: object
                required: [documents, total]
                properties:
                  documents: { type: array, items: { $ref: "#/components/schemas/Document" } }
                  total: { type: integer }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: createDocument
      summary: Add a text, whose source is then "api". It is personal unless "metadata" says otherwise.
      x-tool: pluggedin_create_document
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, content]
              additionalProperties: false
              properties:
                title: { type: string }
                content: { type: string, minLength: 1 }
                format: { enum: [md, txt, json, html, xml, csv], default: md }
                tags: { $ref: "#/components/schemas/Texts" }
                category: { type: string }
                metadata: { $ref: "#/components/schemas/Metadata" }
      responses:
        "200": { $ref: "#/components/responses/Saved" }
        default: { $ref: "#/components/responses/Refusal" }
  /documents/search:
    get:
      operationId: searchDocuments
      summary: Each matching document's best passage, best first
      x-tool: pluggedin_search_documents
      parameters:
        - { name: query, in: query, required: true, schema: { type: string, minLength: 1, maxLength: 2000 } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 50, default: 10 } }
        - { $ref: "#/components/parameters/Filters" }
      responses:
        "200":
          description: The results
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  note: { type: string }
                  results:
                    type: array
                    items:
                      $ref: "#/components/schemas/Document"
                      required: [score, snippet]
                      properties:
                        score: { type: number }
                        snippet: { type: string, description: Each match stands between two pairs of asterisks }
                        page: { type: integer }
                        heading: { type: string }
        default: { $ref: "#/components/responses/Refusal" }
  /documents/files/{name}:
    put:
      operationId: uploadDocument
      summary: Add a file, of the format that its name says. The same name from the same user makes a new version.
      x-tool: pluggedin_create_document
      parameters:
        - { $ref: "#/components/parameters/Name" }
        - { name: title, in: query, schema: { type: string } }
        - { name: tags, in: query, schema: { type: array, items: { type: string } } }
        - { name: category, in: query, schema: { type: string } }
        - { name: visibility, in: query, description: The workspace by default, schema: { $ref: "#/components/schemas/Visibility" } }
      requestBody: { required: true, content: { application/octet-stream: {} } }
      responses:
        "200": { $ref: "#/components/responses/Saved" }
        default: { $ref: "#/components/responses/Refusal" }
  /documents/{id}:
    get:
      operationId: getDocument
      summary: A document, with its text and its history
      x-tool: pluggedin_get_document
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "200":
          description: The document
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Document"
                required: [content, versions]
                properties:
                  content: { type: string }
                  versions: { type: array, items: { type: object } }
        default: { $ref: "#/components/responses/Refusal" }
    patch:
      operationId: updateDocument
      summary: Make a new version
      x-tool: pluggedin_update_document
      parameters: [{ $ref: "#/components/parameters/Id" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [content]
              additionalProperties: false
              properties:
                operation: { enum: [replace, append, prepend], default: replace }
                content: { type: string, minLength: 1 }
                metadata: { $ref: "#/components/schemas/Metadata" }
      responses:
        "200": { $ref: "#/components/responses/Saved" }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      operationId: deleteDocument
      summary: Delete it, with its history
      x-tool: pluggedin_update_document
      parameters: [{ $ref: "#/components/parameters/Id" }]
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }
  /documents/{id}/versions/{version}:
    get:
      operationId: downloadDocument
      summary: A version's original bytes
      x-tool: pluggedin_get_document
      parameters: [{ $ref: "#/components/parameters/Id" }, { $ref: "#/components/parameters/Version" }]
      responses:
        "200": { description: The file, content: { application/octet-stream: {} } }
        default: { $ref: "#/components/responses/Refusal" }
  /documents/{id}/versions/{version}/restore:
    post:
      operationId: restoreDocument
      summary: Make an earlier version's content the latest
      x-tool: pluggedin_update_document
      parameters: [{ $ref: "#/components/parameters/Id" }, { $ref: "#/components/parameters/Version" }]
      responses:
        "200":
          description: The number that the latest version now has
          content: { application/json: { schema: { type: object, required: [version], properties: { version: { type: integer } } } } }
        default: { $ref: "#/components/responses/Refusal" }

  /providers:
    get:
      operationId: listProviders
      summary: The playground's model providers, without their keys
      x-admin: true
      responses:
        "200": { description: The providers, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Provider" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      operationId: addProvider
      summary: Add a provider
      x-admin: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [kind]
              additionalProperties: false
              properties:
                kind: { enum: [anthropic, gemini, openai, xai, compatible] }
                name: { type: string, description: By default the kind's own }
                url: { type: string, description: By default the kind's own }
                key: { type: string, writeOnly: true }
                timeoutSeconds: { type: integer }
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }
  /providers/{name}:
    delete:
      operationId: removeProvider
      summary: Delete a provider, with its key
      x-admin: true
      parameters: [{ $ref: "#/components/parameters/Name" }]
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }

components:
  securitySchemes:
    key: { type: http, scheme: bearer, description: A key of Patchbay's or the identity provider's token }

  parameters:
    Id: { name: id, in: path, required: true, schema: { type: string } }
    Name: { name: name, in: path, required: true, schema: { type: string } }
    Version: { name: version, in: path, required: true, schema: { type: integer, minimum: 1, maximum: 1000000000 } }
    Server: { name: server, in: query, schema: { type: string } }
    Period: { name: period, in: query, schema: { enum: [24h, 7d, 30d], default: 7d } }
    By: { name: by, in: query, schema: { enum: [server, tool, prompt, resource], default: server } }
    Filters:
      name: filters
      in: query
      description: Each of these is a parameter of its own.
      style: form
      explode: true
      schema:
        type: object
        properties:
          source: { enum: [upload, ai_generated, api] }
          modelName: { type: string }
          modelProvider: { type: string }
          dateFrom: { type: string, description: A date or a time }
          dateTo: { type: string, description: A date or a time }
          tags: { type: array, items: { type: string } }
          category: { type: string }
          visibility: { $ref: "#/components/schemas/Visibility" }

  requestBodies:
    Arguments:
      description: The arguments, which reach the server as they are written
      content: { application/json: { schema: { type: object } } }

  responses:
    Refusal:
      description: Why the request was not carried out
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [message]
                properties: { message: { type: string }, code: { type: integer, description: The JSON-RPC error code }, data: {} }
    Definitions:
      description: The definitions, as MCP has them
      content: { application/json: { schema: { type: array, items: { type: object, required: [name] } } } }
    Result:
      description: The MCP result, as the server wrote it
      content: { application/json: { schema: { type: object } } }
    Saved:
      description: What became of the content, and the document that has it
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Document"
            required: [status]
            properties: { status: { enum: [added, updated, unchanged, duplicate] } }

  schemas:
    Texts: { type: array, items: { type: string } }
    Outcome: { enum: [ok, tool_error, error, refused, cancelled, input_required] }
    Visibility: { enum: [personal, private, workspace, public] }
    Caller:
      type: object
      required: [user, workspace, admin, tools]
      properties:
        user: { type: string }
        workspace: { type: string }
        admin: { type: boolean }
        tools: { $ref: "#/components/schemas/Texts" }
    Server:
      type: object
      required: [name, status, source, state, tools]
      additionalProperties: false
      properties:
        name: { type: string }
        status: { enum: [enabled, disabled, unusable] }
        source: { type: string, description: Only those from "store" can be changed }
        transport: { type: string }
        target: { type: string, description: Its program or its host }
        state: { enum: [idle, starting, connected, signed_out, failed] }
        problem: { type: string }
        stderr: { type: string }
        tools: { type: integer }
    Change:
      type: object
      required: [tool, diff, fingerprint]
      properties: { tool: { type: string }, diff: { type: string }, fingerprint: { type: string } }
    Listing:
      type: object
      required: [name, version, description, status, from]
      properties:
        name: { type: string }
        version: { type: string }
        description: { type: string }
        status: { type: string }
        from: { description: The forms in which it comes, $ref: "#/components/schemas/Texts" }
    Key:
      type: object
      required: [id, status, workspace, user, tools, admin, created, expires]
      properties:
        key: { type: string }
        id: { type: string }
        status: { enum: [valid, revoked, expired] }
        workspace: { type: string }
        user: { type: string }
        tools: { $ref: "#/components/schemas/Texts" }
        admin: { type: boolean }
        created: { type: string, format: date-time }
        expires: { type: [string, "null"], format: date-time }
    Call:
      type: object
      required: [time, user, key, server, kind, item, outcome]
      properties:
        time: { type: string, format: date-time }
        user: { type: string }
        key: { type: string }
        server: { type: string }
        kind: { enum: [tool, prompt, resource] }
        item: { type: string }
        outcome: { $ref: "#/components/schemas/Outcome" }
        durationMs: { type: number }
        requestBytes: { type: integer }
        responseBytes: { type: integer }
        unlisted: { type: integer, description: So many calls fell in a gap here }
    Usage:
      type: object
      required: [server, calls, failures, errorRate, meanMs, p50Ms, p95Ms, p99Ms, maxMs]
      properties:
        server: { type: string }
        item: { type: string }
        calls: { type: integer }
        failures: { type: integer }
        errorRate: { type: number }
        meanMs: { type: number }
        p50Ms: { type: number }
        p95Ms: { type: number }
        p99Ms: { type: number }
        maxMs: { type: number }
    Trend:
      type: object
      required: [server, score, calls]
      properties:
        server: { type: string }
        item: { type: string }
        score: { type: number }
        calls: { type: integer }
        installs: { type: integer }
    Notification:
      type: object
      required: [id, title, message, severity, state, count, created_at]
      properties:
        id: { type: string }
        title: { type: string }
        message: { type: string }
        severity: { enum: [INFO, SUCCESS, WARNING, ALERT] }
        sender: { type: string }
        state: { enum: [unread, read, acknowledged] }
        count: { type: integer }
        created_at: { type: string, format: date-time }
        updated_at: { type: string, format: date-time }
    Metadata:
      type: object
      description: Kept with the version, as by the document tools
      properties:
        visibility: { $ref: "#/components/schemas/Visibility" }
        parentDocumentId: { type: string }
        tags: { $ref: "#/components/schemas/Texts" }
        changeSummary: { type: string }
        prompt: { type: string }
        model: { type: object, properties: { name: { type: string }, provider: { type: string }, version: { type: string } } }
    Document:
      type: object
      required: [id, title, source, format, visibility, version, attribution]
      properties:
        id: { type: string }
        title: { type: string }
        source: { type: string }
        format: { type: string }
        category: { type: string }
        tags: { $ref: "#/components/schemas/Texts" }
        visibility: { $ref: "#/components/schemas/Visibility" }
        fileSize: { type: integer }
        version: { type: integer }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
        attribution: { type: object }
    Provider:
      type: object
      required: [name, kind, url, hasKey, timeoutSeconds]
      additionalProperties: false
      properties:
        name: { type: string }
        kind: { type: string }
        url: { type: string }
        hasKey: { type: boolean }
        timeoutSeconds: { type: integer }
