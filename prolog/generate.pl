:- encoding(utf8).
:- module(botalk_generate, []).
:- use_module(json_text).
:- use_module(trees).
:- use_module(translate/module).

/** <module> The request that translates a checked module. It is apart from main.pl so that a check loads less. */

answer(translate(Key, context(Imported, _), Facts), Python) :-
    resolved(Key, Imported, Module, _),
    translate(Module, Facts, Python).
