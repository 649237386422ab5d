:- encoding(utf8).
:- module(bridge_checking, []).
:- use_module('../checks/all').
:- use_module('../checks/modules').
:- use_module('../checks/warnings').
:- use_module('../spelling').
:- use_module('../summary').
:- use_module(tree_cache).

/** <module> The queries that check a program. botalk/compiler/bridge/queries.py says what each is for. */

answer(Query, Answer) :-
    reset_suggestion_budget,
    query(Query, Answer).

query(summarise(Key), [Name, Uses, Spawns, boolean(Valid), term(Interface), term(Supplies), term(Needs), term(SpawnNodes)]) :-
    resolved(Key, [], Module, _),
    syntax(Key, Syntax),
    summary(Module, Syntax, Interface, Supplies, Needs, SpawnNodes),
    Interface = interface(Name, UseNodes, _, _, _),
    findall(Used, member(name(_, Used), UseNodes), Uses),
    findall(Spawned, member(name(_, Spawned), SpawnNodes), Spawns),
    ( Syntax == valid -> Valid = true ; Valid = false ).
query(link(Modules), Answers) :-
    link(Modules, Links),
    maplist(link_answer, Links, Answers).
query(clashes(Modules, Pairs), Clashes) :-
    findall([First, Second, Error], pair_clash(Modules, Pairs, [First, Second], Error), Clashes).
query(spawn_errors(Names, Found, Context), Errors) :-
    findall(Error, spawn_error(Names, Found, Context, Error), Errors).
query(check(Key, Context), Problems) :-
    Context = context(Imported, _),
    resolved(Key, Imported, Module, Notes),
    syntax(Key, Syntax),
    module_problems(Module, Notes, Syntax, Context, Problems).
query(unmet_needs(NeedsByFile, SuppliesByFile), UnmetByFile) :-
    supply_table(SuppliesByFile, Table),
    maplist(unmet(Table), NeedsByFile, UnmetByFile).

link_answer(linked(Context, Errors), [term(Context), boolean(Complete), Errors]) :-
    ( Context = context(_, all) -> Complete = true ; Complete = false ).

unmet(Table, Needs, Unmet) :-
    findall([Names, Warning], ( member(Need, Needs), unmet_need(Need, Table, Names, Warning) ), Unmet).
