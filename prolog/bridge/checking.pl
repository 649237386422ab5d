:- encoding(utf8).
:- module(bridge_checking, []).
:- use_module('../checks/all').
:- use_module('../checks/modules').
:- use_module('../checks/warnings').
:- use_module('../problems').
:- use_module('../spelling').
:- use_module('../summary').
:- use_module(json_text).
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
    maplist(link_json, Links, Answers).
query(clashes(Modules, Pairs), Answers) :-
    findall([First, Second, Answer],
            ( pair_clash(Modules, Pairs, [First, Second], Problem), problem_json(Problem, Answer) ),
            Answers).
query(spawn_errors(Names, Found, Context), Answers) :-
    findall(Problem, spawn_error(Names, Found, Context, Problem), Problems),
    maplist(problem_json, Problems, Answers).
query(check(Key, Context), Answers) :-
    Context = context(Imported, _),
    resolved(Key, Imported, Module, Notes),
    syntax(Key, Syntax),
    module_problems(Module, Notes, Syntax, Context, Problems),
    maplist(problem_json, Problems, Answers).
query(unmet_needs(NeedsByFile, SuppliesByFile), Answers) :-
    supply_table(SuppliesByFile, Table),
    maplist(unmet_json(Table), NeedsByFile, Answers).

link_json(linked(Context, Problems), [term(Context), boolean(Complete), Answers]) :-
    ( Context = context(_, all) -> Complete = true ; Complete = false ),
    maplist(problem_json, Problems, Answers).

unmet_json(Table, Needs, Answers) :-
    findall([Names, Answer],
            ( member(Need, Needs), unmet_need(Need, Table, Names, Problem), problem_json(Problem, Answer) ),
            Answers).
