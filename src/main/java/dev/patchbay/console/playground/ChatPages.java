package dev.patchbay.console.playground;

import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.console.Events;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.console.workbench.Allowed;
import dev.patchbay.io.Sweep;
import dev.patchbay.playground.Answer;
import dev.patchbay.playground.Choice;
import dev.patchbay.playground.Conversation;
import dev.patchbay.playground.Conversations;
import dev.patchbay.playground.Draft;
import dev.patchbay.playground.Picture;
import dev.patchbay.playground.Playground;
import dev.patchbay.playground.Prompt;
import dev.patchbay.playground.Provider;
import dev.patchbay.playground.Providers;
import dev.patchbay.playground.Services;
import dev.patchbay.playground.User;
import dev.patchbay.playground.Watch;
import java.util.List;

/** Conversations: asking, following the answers, and the history. */
public final class ChatPages {
  private static final int RECENT = 5;
  private static final int PAGE_SIZE = 50;
  private static final long FRAME_MILLIS = 60;

  /** Has the page follow its last turn again. */
  private static final Reply MOVED = Reply.NOTHING.header("HX-Trigger", "turn-moved");

  private final Playground playground;
  private final Conversations conversations;
  private final Providers providers;

  public ChatPages(Services services) {
    this.playground = new Playground(services);
    this.conversations = services.conversations();
    this.providers = services.providers();
  }

  public void register(Routes routes) {
    routes.get("/playground", this::start);
    routes.post(
        "/playground",
        visit -> Reply.redirect(Chat.pathOf(playground.begin(userOf(visit), promptOf(visit)))));
    routes.get("/playground/history", this::history);
    routes.get("/playground/images/:id", this::picture);
    routes.get("/playground/chats/:id", this::show);
    routes.post("/playground/chats/:id", this::ask);
    routes.stream("/playground/chats/:id/events", this::follow);
    routes.post("/playground/chats/:id/stop", this::stop);
    routes.post("/playground/chats/:id/resume", this::resume);
    routes.post("/playground/chats/:id/decide", this::decide);
    routes.post("/playground/chats/:id/delete", this::delete);
    routes.onStop(playground::windDown);
  }

  private View start(Visit visit) {
    List<Provider> known = providers.list(visit.workspace());
    return View.of("playground/start")
        .with(
            "composer",
            Composer.after(conversations.lastPrompt(visit.identity()).orElse(null), known))
        .with("recent", conversations.list(visit.identity(), "", 0, RECENT));
  }

  private View show(Visit visit) {
    Conversation conversation = conversationOf(visit);
    return View.of("playground/chat")
        .with("chat", new Chat(conversation))
        .with(
            "composer",
            Composer.after(
                conversation.last().question().prompt(), providers.list(visit.workspace())));
  }

  /** The turn before is drawn again too, as calls that waited in it are now settled. */
  private View ask(Visit visit) {
    playground.ask(userOf(visit), visit.text("id"), promptOf(visit));
    Conversation conversation = conversationOf(visit);
    return View.of("playground/turns")
        .with("chat", new Chat(conversation))
        .with("from", conversation.turns().size() - 2);
  }

  /** Running a model spends the workspace's money, as that tool does. */
  private static User userOf(Visit visit) {
    Allowed.require(visit, BuiltinTool.ASK_KNOWLEDGE_BASE);
    return new User(visit.identity(), visit::stillHolds);
  }

  private static Prompt promptOf(Visit visit) {
    return new Prompt(
        visit.text("message"),
        visit.texts("model").stream().map(Choice::parse).toList(),
        visit.flag("tools"),
        visit.flag("library"));
  }

  /** Each event is an element that replaces the one with its id. */
  private void follow(Visit visit, Events events) {
    Conversation conversation = conversationOf(visit);
    Chat chat = new Chat(conversation);
    Watch watch = playground.watch(conversation);
    Watch.Listener drawing =
        new Watch.Listener() {
          @Override
          public void changed(Answer answer) {
            events.send(
                "part", View.of("playground/answer").with("chat", chat).with("answer", answer));
          }

          @Override
          public void drafted(String answerId, Draft draft) {
            events.send(
                "part",
                View.of("playground/draft")
                    .with("chat", chat)
                    .with("answerId", answerId)
                    .with("draft", draft));
          }
        };
    // A long draft is drawn less often, since each frame holds all of it.
    for (long began = Sweep.now(); watch.poll(drawing); began = Sweep.now()) {
      if (!events.staysOpenFor(FRAME_MILLIS + 2 * (Sweep.now() - began))) {
        return;
      }
    }
    events.send("settled", View.of("frame/notice").with("message", "No answer is running."));
  }

  private Reply stop(Visit visit) {
    playground.stop(visit.identity(), visit.text("id"), visit.text("answer"));
    return MOVED;
  }

  private Reply resume(Visit visit) {
    playground.resume(userOf(visit), visit.text("id"), visit.text("answer"));
    return MOVED;
  }

  private Reply decide(Visit visit) {
    playground.decide(
        userOf(visit),
        visit.text("id"),
        visit.text("answer"),
        visit.number("step", -1),
        visit.number("call", -1),
        visit.flag("allow"));
    return MOVED;
  }

  private Reply delete(Visit visit) {
    conversations.remove(visit.identity(), visit.text("id"));
    return Reply.redirect("/playground/history").saying("The conversation is deleted.");
  }

  private View history(Visit visit) {
    long page = Math.max(1, Math.min(Integer.MAX_VALUE, visit.number("page", 1)));
    List<Conversation.Summary> found =
        conversations.list(
            visit.identity(), visit.text("q"), (page - 1) * PAGE_SIZE, PAGE_SIZE + 1);
    return View.of("playground/history")
        .with("conversations", found.stream().limit(PAGE_SIZE).toList())
        .with("previous", page > 1 ? visit.with("page", page - 1) : "")
        .with("next", found.size() > PAGE_SIZE ? visit.with("page", page + 1) : "");
  }

  private Reply picture(Visit visit) {
    Picture picture =
        conversations
            .picture(visit.identity(), visit.text("id"))
            .orElseThrow(() -> Problem.notFound("There is no such image."));
    return Reply.download(
        picture.mimeType().replace('/', '.'), picture.mimeType(), picture.content());
  }

  private Conversation conversationOf(Visit visit) {
    return conversations.get(visit.identity(), visit.text("id"));
  }
}
