:- encoding(utf8).
:- module(editor_inferred, []).
:- use_module('../bridge/inferring').
:- use_module('../bridge/tree_cache').
:- use_module('../resolve').
:- use_module(entries).
:- use_module(shapes).
:- use_module(suggestions).

/** <module> An editor's queries about a solved program. botalk/compiler/bridge/editing.py says what each is for. */

answer(Query, Answer) :-
    arg(1, Query, Program),
    ( solution(Program, Store) -> query(Query, Store, Answer) ; given_up(Query, Answer) ).

query(suggestions(_, Link, Module, Imported, Offset), Store, Rows) :-
    resolve(Module, Imported, _),
    suggestions(Module, Link, Store, Offset, Rows).
query(shape(_, Link, Tree, context(Imported, _), Offset), Store, [Lines, Shapes]) :-
    resolved(Tree, Imported, Module, _),
    shape_at(Module, Link, Store, Offset, Lines, Shapes).
query(same_name(_, Keys, Starts, Name, New), Store, Answer) :-
    maplist(module_flows, Keys, ByModule),
    append(ByModule, Facts),
    same_name(Store, Facts, Starts, Name, New, Answer).

given_up(suggestions(_, _, _, _, _), []).
given_up(shape(_, _, _, _, _), [[], []]).
given_up(same_name(_, _, _, _, _), [[], [[unsolved]], []]).
