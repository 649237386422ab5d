:- encoding(utf8).
:- module(bridge_translating, []).
:- use_module(json_text).
:- use_module(tree_cache).
:- use_module('../translate/module').

/** <module> The query that translates a checked module. It is apart from checking.pl so that a check loads less. */

answer(translate(Key, context(Imported, _), Facts), Python) :-
    resolved(Key, Imported, Module, _),
    translate(Module, Facts, Python).
