package dev.patchbay.e2e.store;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.patchbay.testing.Database;
import dev.patchbay.testing.Postgres;
import org.junit.jupiter.api.Tag;
import org.junit.platform.suite.api.AfterSuite;
import org.junit.platform.suite.api.BeforeSuite;
import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.Select;
import org.junit.platform.suite.api.Suite;

/**
 * Runs tests of the stored features a second time, with each home's store on PostgreSQL. Together
 * they reach the features' SQL. No other test runs beside a suite.
 */
@Tag("postgres")
@Suite
@IncludeEngines("junit-jupiter")
@Select({
  "class:dev.patchbay.e2e.activity.PackingTest",
  "method:dev.patchbay.e2e.activity.FiguresTest#eachUserHasFiguresAndATimelineOfTheirOwn",
  "method:dev.patchbay.e2e.activity.FiguresTest#anInstallCountsOnceAndOnlyItsRemovalTakesItBack",
  "method:dev.patchbay.e2e.activity.FiguresTest#callsPastTheirAgeAreDeletedWhileTheirFiguresStay",
  "method:dev.patchbay.e2e.catalogs.PinTest#changesWhileItRunsAreShownAndApprovedOneByOne",
  "method:dev.patchbay.e2e.keys.KeyLifeTest#theFirstKeyClosesTheDoorAndRevokingItDoesNotOpenItAgain",
  "method:dev.patchbay.e2e.hosted.HostedChangesTest#theLastKnownServersOutlastTheAppAndARestartButNotTheKey",
  "class:dev.patchbay.e2e.library.DocumentToolsTest",
  "class:dev.patchbay.e2e.library.VisibilityTest",
  "method:dev.patchbay.e2e.library.IndexedServerTest#resourcesAreFoundAndFollowTheirServer(dev.patchbay.testing.Era)",
  "class:dev.patchbay.e2e.playground.KnowledgeTest",
  "class:dev.patchbay.e2e.playground.ProvidersTest",
  "class:dev.patchbay.e2e.playground.ToolLoopTest",
  "method:dev.patchbay.e2e.search.EmbeddingTest#processesShareTheWorkAndANewModelDoesItAgain",
  "method:dev.patchbay.e2e.search.ToolSearchTest#toolsAreEmbeddedOnceAndNotAtEachStart",
  "method:dev.patchbay.e2e.notifications.AlertTest#errorsFoldIntoOneUntilItIsAcknowledgedOrAnHourHasPassed",
  "method:dev.patchbay.e2e.notifications.EmailTest#laterProcessesTakeUpWhatAKilledOneLeftAndSendItOnce",
  "method:dev.patchbay.e2e.notifications.EmailTest#givingUpIsShownAndNamesNoPassword",
  "method:dev.patchbay.e2e.notifications.NotificationTest#commandLineReadsMarksAndDeletes",
  "method:dev.patchbay.e2e.notifications.NotificationTest#theUnreadAreCounted",
  "method:dev.patchbay.e2e.oauth.RenewalTest#tenCallsInThreeProcessesShareOneRefresh",
  "class:dev.patchbay.e2e.oauth.UnsavedTokenTest",
  "method:dev.patchbay.e2e.workspaces.StoredServersTest#aServerIsAddedChangedDisabledEnabledAndRemovedWhileAClientIsConnected",
  "method:dev.patchbay.e2e.workspaces.WorkspacesTest#aKeyOrAnOptionHoldsItsWorkspaceAndRemovalRevokesItsKeys",
})
class StoredOnPostgresTest {
  private static AutoCloseable onPostgres = () -> {};

  private StoredOnPostgresTest() {}

  /** Tags leave out the tests of a suite, and never the suite itself. */
  @BeforeSuite
  static void moveHomes() {
    assumeTrue(Postgres.isInstalled());
    onPostgres = Database.moveHomesToPostgres();
  }

  @AfterSuite
  static void dropTheirDatabases() throws Exception {
    onPostgres.close();
  }
}
