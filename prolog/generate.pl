:- encoding(utf8).
:- module(botalk_generate, []).
:- use_module(json_text).
:- use_module(resolve).
:- use_module(translate/module).

/** <module> The request that translates a checked module. It is apart from main.pl so that a check loads less. */

answer(translate(Module, context(Imported, _), Facts), Python) :-
    resolve(Module, Imported),
    translate(Module, Facts, Python).
