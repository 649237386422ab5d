:- encoding(utf8).
:- module(table_warning_codes, [warning_code/1]).

/** <module> The code of every warning. Only these can be silenced. */

%!  warning_code(?Code)
warning_code('unused-variable').
warning_code('literal-key').
warning_code('unknown-gamestate').
warning_code('hidden-command').
warning_code('added-twice').
warning_code('unknown-plan').
warning_code('unknown-perception').
warning_code('unknown-belief').
warning_code('untriggered-plan').
warning_code('unknown-entry').
warning_code('unknown-key').
warning_code('unread-entry').
warning_code('impossible-comparison').
warning_code('unknown-name').
warning_code('wrong-kind').
warning_code('held-false').
warning_code('absent-module').
warning_code('unread-message').
warning_code('role-clash').
warning_code('replaced-services').
warning_code('shadowed-module').
warning_code('missing-helper').
warning_code('unplayable-bot').
warning_code('unknown-code').
