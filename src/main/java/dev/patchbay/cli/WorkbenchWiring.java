package dev.patchbay.cli;

import dev.patchbay.activity.Calls;
import dev.patchbay.console.Routes;
import dev.patchbay.console.activity.ActivityPages;
import dev.patchbay.console.library.DocumentPages;
import dev.patchbay.console.library.LibraryPages;
import dev.patchbay.console.notifications.NotificationPages;
import dev.patchbay.console.overview.OverviewPage;
import dev.patchbay.console.tools.Questions;
import dev.patchbay.console.tools.ToolPages;
import dev.patchbay.console.workbench.Lookout;

/** Puts the pages for the overview, tools, activity, notifications and library together. */
final class WorkbenchWiring {
  private WorkbenchWiring() {}

  static void register(Routes routes, ConsoleParts console) {
    Home home = console.engine().home();
    Lookout lookout = new Lookout(console.gateway(), console.loop());
    Calls calls = new Calls(home.store(), home.vault());
    new OverviewPage(lookout, home.store(), calls).register(routes);
    new ToolPages(lookout, new Questions(console.door().nodes()::newId)).register(routes);
    new ActivityPages(calls, lookout).register(routes);
    new NotificationPages(home.store()).register(routes);
    new LibraryPages(console.parts().library()).register(routes);
    new DocumentPages(console.parts().library()).register(routes);
  }
}
