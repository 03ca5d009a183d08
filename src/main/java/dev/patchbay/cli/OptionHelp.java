package dev.patchbay.cli;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Every command inherits the options that name servers. Its help shows those that it uses. */
final class OptionHelp implements IHelpSectionRenderer {
  private static final Set<String> WITH_ONE_SERVER =
      Set.of("patchbay server add", "patchbay login", "patchbay logout");

  private OptionHelp() {}

  static CommandLine fitted(CommandLine root) {
    Map<String, IHelpSectionRenderer> sections = root.getHelpSectionMap();
    sections.put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, new OptionHelp());
    return root.setHelpSectionMap(sections);
  }

  @Override
  public String render(Help help) {
    CommandSpec command = help.commandSpec();
    return help.optionListExcludingGroups(
        command.options().stream()
            .filter(option -> !option.hidden() && isOfUse(option, command))
            .toList());
  }

  private static boolean isOfUse(OptionSpec option, CommandSpec command) {
    Class<?> group =
        option.userObject() instanceof Field field ? field.getDeclaringClass() : Object.class;
    return command.parent() == null
        || Commands.WITH_GATEWAY.contains(command.name())
        || (group == BridgeOptions.class
            ? WITH_ONE_SERVER.contains(command.qualifiedName())
            : group != HostedOptions.class);
  }
}
