package dev.patchbay.e2e.hosted;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The document and notification tools go to the App's routes. */
class HostedToolsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static MockApp app;
  private static Client client;

  @BeforeAll
  static void start() {
    app = new MockApp(sandbox);
    client = app.patchbay().stdio().connect(LEGACY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      send_notification   | {'message':'Hi','sendEmail':true} | POST /api/notifications/custom | | {'message':'Hi','sendEmail':true,'severity':'INFO'} | {'success':true,'message':'Sent'} | Sent
      list_notifications  | {'onlyUnread':true,'limit':5} | GET /api/notifications | limit=5&onlyUnread=true | | {'notifications':[{'id':'n1','title':'T','link':null}]} | ID: n1
      delete_notification | {'notificationId':'n1'} | DELETE /api/notifications/n1 | | | {'success':true,'message':'Deleted'} | Deleted
      ask_knowledge_base  | {'query':'q'} | POST /api/rag/query | | {'query':'q','includeMetadata':true} | {'answer':'A','sources':['T'],'documentIds':['d1']} | {"answer":"A","sources":[{"name":"T","id":"d1"}],"metadata":{"query":"q","sourceCount":1,
      list_documents      | {'filters':{'tags':['a&b','c d']},'sort':'title'} | GET /api/documents | tags=a%26b&tags=c%20d&sort=title&limit=20&offset=0 | | {'documents':[{'id':'d1','title':'T'}],'total':7} | Found 7 documents, of which 1
      search_documents    | {'query':'q'} | POST /api/documents/search | | {'query':'q','limit':10} | {'results':[{'id':'d1','title':'T','relevanceScore':0.5}]} | Relevance: 50%
      get_document        | {'documentId':'d1','includeContent':true} | GET /api/documents/d1 | includeContent=true&includeVersions=false | | {'id':'d1','title':'T','content':'Grüße'} | Grüße
      update_document     | {'documentId':'d1','operation':'append','content':'c'} | PATCH /api/documents/d1 | | {'operation':'append','content':'c'} | {'success':true,'documentId':'d1','version':2} | Version: 2
      """)
  void eachToolMakesItsRequestAndPutsTheReplyInWords(
      String tool,
      String arguments,
      String route,
      String query,
      String body,
      String reply,
      String words) {
    app.answer(route, 200, json(reply));

    assertThat(call(tool, arguments).toolText()).contains(words);

    assertThat(parameters(app.last(route).query())).hasSameElementsAs(parameters(query));
    assertThat(app.last(route).body()).isEqualTo(json(body == null ? "" : body));
  }

  @Test
  void aDocumentIsCreatedWithItsModel() {
    app.answer("POST /api/documents/ai", 201, json("{'documentId':'d2','url':'/library/d2'}"));
    String given =
        """
        'title':'Third quarter','content':'# Sales\\n\\nUp.','format':'md','tags':['finance'],
        'metadata':{'model':{'name':'A model','provider':'Its maker'}""";

    assertThat(call("create_document", "{" + given + "}}").toolText())
        .contains("ID: d2", "Title: Third quarter", "URL: /library/d2");
    assertThat(app.last("POST /api/documents/ai").body())
        .isEqualTo(json("{" + given + ",'visibility':'private'},'category':'other'}"));
  }

  @Test
  void aQuestionGetsTheAppsAnswerAndItsFiltersFindDocuments() {
    String search = "POST /api/documents/search";
    app.answer("POST /api/rag/query", 200, "Blue, then grün.");
    app.answer(
        search,
        200,
        json(
            "{'results':[{'id':'shared','visibility':'workspace'},{'id':'own','visibility':'private'}]}"));
    String byModel = "{'modelName':'A model','source':'ai_generated','tags':['design']}";

    assertThat(call("rag_query", "{'query':'How?'}").toolText()).isEqualTo("Blue, then grün.");

    call("rag_query", "{'query':'How?','filters':" + byModel + "}").result();
    assertThat(app.last("POST /api/rag/query").body()).isEqualTo(object("query", "How?"));
    assertThat(app.last(search).body().get("filters")).isEqualTo(json(byModel));

    String recent = "{'query':'How?','filters':{'dateFrom':'2024-01-01','visibility':'workspace'}}";
    assertThat(call("rag_query", recent).toolText())
        .contains("Blue", "ID: shared")
        .doesNotContain("ID: own");
    assertThat(app.last(search).body().get("filters"))
        .isEqualTo(object("dateFrom", "2024-01-01T00:00:00.000Z"));
    eventually(
        () ->
            assertThat(app.received(MockApp.ACTIVITY))
                .anyMatch(got -> got.body().path("serverUuid").asText().equals("pluggedin_rag")));
  }

  @Test
  void markingTwiceDoesNotUndoTheMark() {
    String toggle = "PATCH /api/notifications/n2/completed";
    app.answer(toggle, 200, object("message", "Marked"));

    for (boolean done : List.of(false, true)) {
      app.answer(
          "GET /api/notifications",
          200,
          object("notifications", List.of(object("id", "n2", "completed", done))));
      assertThat(call("mark_notification_done", "{'notificationId':'n2'}").toolText())
          .contains(done ? "done already" : "Marked");
    }

    assertThat(app.received(toggle)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      rag_query         | {}                               | -32602 | query
      send_notification | {'message':'m','severity':'BIG'} | -32602 | severity
      get_document      | {'documentId':'../mcp-servers'}  | -32602 | not an ID
      get_document      | {'documentId':'gone'}            | -32603 | HTTP 404 (Not found)
      """)
  void mistakesAndTheAppsRefusalsAreErrors(String tool, String arguments, int code, String words) {
    Message reply = call(tool, arguments);

    assertThat(reply.errorCode()).isEqualTo(code);
    assertThat(reply.errorMessage()).contains(words);
  }

  private static Message call(String tool, String arguments) {
    return client.request("tools/call", "name", "pluggedin_" + tool, "arguments", json(arguments));
  }

  private static List<String> parameters(String query) {
    return query == null ? List.of() : List.of(query.split("&"));
  }
}
