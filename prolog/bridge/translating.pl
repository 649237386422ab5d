:- encoding(utf8).
:- module(bridge_translating, []).
:- use_module(tree_cache).
:- use_module('../infer/proofs').
:- use_module('../lower/module').
:- use_module('../emit/module').

/** <module> The query that translates a checked module. It is apart from checking.pl so that a check loads less.

Its facts are

    uses(Links)             the modules that it uses
    spawns(Pairs)           [Name, Link] for each module that it may spawn; left out if it has no Spawn
    traced(SourceText)      only for a trace
    source(FileName)   indent(Width)   interface(Version)
    portable(Words)         its words beyond ASCII that Python leaves as they are in a name
*/

answer(translate(Key, context(Imported, _), Facts), Python) :-
    resolved(Key, Imported, Module, _),
    prove(Module, Typed),
    lower(Typed, Facts, Core),
    emit(Core, Facts, Python).
