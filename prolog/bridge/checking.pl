:- encoding(utf8).
:- module(bridge_checking, []).
:- use_module('../checks/all').
:- use_module('../checks/modules').
:- use_module('../checks/needs').
:- use_module('../spelling').
:- use_module('../summary').
:- use_module(tree_cache).

/** <module> The queries that check a program. botalk/compiler/bridge/queries.py says what each is for. */

answer(Query, Answer) :-
    reset_suggestion_budget,
    query(Query, Answer).

query(summarise(Key), [Name, Uses, Spawns, Shared, boolean(Valid), term(Interface), term(Supplies), term(Needs), term(SpawnNodes)]) :-
    resolved(Key, [], Module, _),
    syntax(Key, Syntax),
    summary(Module, Syntax, Interface, Supplies, Needs, SpawnNodes),
    Interface = interface(Name, UseNodes, _, _, _, _),
    findall(Used, member(name(_, Used), UseNodes), Uses),
    findall(Spawned, member(name(_, Spawned), SpawnNodes), Spawns),
    shared_names(Name, Supplies, Needs, Shared),
    ( Syntax == valid -> Valid = true ; Valid = false ).
query(link(Modules), Answers) :-
    link(Modules, Links),
    maplist(link_answer, Links, Answers).
query(clashes(Modules, Groups), Clashes) :-
    findall([Group, Error], group_clash(Modules, Groups, Group, Error), Clashes).
query(spawn_errors(Names, Found, Context), Errors) :-
    findall(Error, spawn_error(Names, Found, Context, Error), Errors).
query(check(Key, Context), Problems) :-
    Context = context(Imported, _),
    resolved(Key, Imported, Module, Notes),
    syntax(Key, Syntax),
    module_problems(Module, Notes, Syntax, Context, Problems).
query(unmet_needs(NeedsByFile, Contexts, SuppliesByFile), UnmetByFile) :-
    supply_table(SuppliesByFile, Table),
    maplist(unmet_needs(Table), NeedsByFile, Contexts, UnmetByFile).

link_answer(linked(Context, Errors), [term(Context), boolean(Complete), Errors]) :-
    ( Context = context(_, agent(all, _, _)) -> Complete = true ; Complete = false ).
