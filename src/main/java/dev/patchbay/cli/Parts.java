package dev.patchbay.cli;

import dev.patchbay.activity.Activity;
import dev.patchbay.library.LibraryService;
import dev.patchbay.notification.Notifier;
import dev.patchbay.playground.Providers;
import dev.patchbay.search.ToolFinder;
import dev.patchbay.servers.Catalogs;
import dev.patchbay.store.Changes;

/** What the pages and commands beside the relay work with. */
record Parts(
    Changes changes,
    Activity activity,
    Notifier notifier,
    Catalogs catalogs,
    LibraryService library,
    ToolFinder toolFinder,
    Providers providers) {}
