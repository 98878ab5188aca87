/* From a command line to an exit status. */
#include <stdio.h>
#include <string.h>

#include "common/commands.h"
#include "common/grid_kinds.h"
#include "common/grid_options.h"
#include "common/output.h"
#include "common/terminal.h"

/* In the shell, MAP may be left out, and its own commands never take one. */
static bool takes_map_operand(const cli_call *call) {
    const cli_command *command = call->command;
    if (command->run || command->bit == FOR_EDIT)
        return false;
    return !call->session->shell || call->operand_count > command->least;
}

static ww_status check_operands(const cli_call *call, ww_error *error) {
    const cli_command *command = call->command;
    int maps = takes_map_operand(call);
    if (call->operand_count < maps + command->least)
        return BAD_USAGE(error, "too few arguments; usage: wendway %s %s", command->name,
                         command->operands);
    if (call->operand_count > maps + command->most)
        return BAD_USAGE(error, "unexpected argument '%.100s'; usage: wendway %s %s",
                         call->operands[maps + command->most], command->name, command->operands);
    return WW_OK;
}

static ww_status run_on_map(cli_call *call, ww_error *error) {
    const cli_command *command = call->command;
    command_function *run = call->map->world ? command->run_world : command->run_2d;
    if (!run)
        return BAD_USAGE(error, "%s does not work on %s", command->name,
                         call->map->world ? "a world" : "a 2D map");
    TRY(fit_options_to_map(call, error));
    TRY(shape_grid(call, error));
    TRY(load_index_option(call, error));
    return run(call, error);
}

static ww_status load_and_run(cli_call *call, ww_error *error) {
    call->map_path = *call->operands++;
    call->operand_count--;
    double began = now_ms(call);
    TRY(open_map(call, call->map_path, &call->map, error));
    call->load_ms = now_ms(call) - began;
    ww_status status = run_on_map(call, error);
    ww_map_destroy(call->map);
    return status;
}

static ww_status run_command(cli_call *call, int count, char **arguments, ww_error *error) {
    TRY(parse_arguments(call, count, arguments, error));
    if (has_option(call, OPT_HELP)) {
        print_command_help(call->command, &call->out);
        return WW_OK;
    }
    TRY(check_operands(call, error));
    TRY(check_output(call, error));
    if (call->command->run)
        return call->command->run(call, error);
    if (takes_map_operand(call))
        return load_and_run(call, error);
    call->map = call->session->map;
    return call->map
               ? run_on_map(call, error)
               : BAD_USAGE(error, "there is no map yet; load one with f, or generate one with g");
}

static bool is_either(const char *word, const char *one, const char *other) {
    return strcmp(word, one) == 0 || strcmp(word, other) == 0;
}

static ww_status dispatch(cli_call *call, int count, char **arguments, ww_error *error) {
    if (count < 1)
        return BAD_USAGE(error, "no command given; see `wendway --help`");
    if (is_either(arguments[0], "--version", "version")) {
        ww_printf(&call->out, "wendway %s\n", ww_version());
        return WW_OK;
    }
    bool wants_help = is_either(arguments[0], "--help", "-h") || strcmp(arguments[0], "help") == 0;
    if (wants_help && count == 1) {
        print_overview(&call->out);
        return WW_OK;
    }
    call->command = call->session->find_command(arguments[wants_help]);
    if (!call->command)
        return BAD_USAGE(error, "unknown command '%.100s'; see `wendway --help`",
                         arguments[wants_help]);
    if (!wants_help)
        return run_command(call, count, arguments, error);
    print_command_help(call->command, &call->out);
    return WW_OK;
}

int run_command_line(cli_session *session, int count, char **arguments) {
    cli_call call = {.session = session, .out.sink = standard_output()};
    ww_error error = {0};
    watch_for_interrupts(session->shell != NULL);
    ww_status status = dispatch(&call, count, arguments, &error);
    end_progress();
    if (status == WW_OK)
        status = ww_printer_finish(&call.out, &error);
    release_warnings(status == WW_OK);
    end_call(&call);
    const char *output_failure = take_output_failure();
    if (interruption())
        return EXIT_INTERRUPTED;
    if (status == WW_OK)
        return call.no_route ? EXIT_NO_ROUTE : EXIT_DONE;
    ww_respell_message(&error, WW_FACE_COMMAND);
    if (output_failure)
        fprintf(stderr, "wendway: cannot write standard output: %s\n", output_failure);
    else
        fprintf(stderr, "wendway: %s\n", error.message);
    return EXIT_BAD;
}
