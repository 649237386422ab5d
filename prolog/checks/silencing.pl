:- encoding(utf8).
:- module(check_silencing, [code_warning/2]).
:- use_module('../spelling').
:- use_module('../tables/warning_codes').

/** <module> The codes that a comment or a botalk.toml asks to ignore */

%!  code_warning(+Name, -Warning) is semidet.
%   Name is name(At, Code). A comment that has no code gives ''.
code_warning(name(At, ''), warning('unknown-code', At, "this comment names no warning to ignore", [Hint])) :- !,
    Hint = hint("write the code after a space, as in `botalk: ignore unknown-entry`").
code_warning(name(At, Code), warning('unknown-code', At, "no warning has the code `~w`"-[Code], Extras)) :-
    \+ warning_code(Code),
    did_you_mean(Code, At, warning_code, [hint("a code stands in the brackets after `warning`; errors cannot be silenced")], Extras).
