:- encoding(utf8).
:- module(bridge_inferring, [solution/2, module_flows/2]).
:- use_module('../checks/inferred/all').
:- use_module('../checks/inferred/program').
:- use_module('../infer/cells').
:- use_module('../infer/flows').
:- use_module('../infer/given').
:- use_module('../infer/solver').
:- use_module('../problems').
:- use_module('../spelling').
:- use_module(tree_cache).

/** <module> The queries of whole-program inference. botalk/compiler/bridge/inferring.py says what each is for.

The latest few programs stay solved, each under its key, and so do the flows of their modules. So an edit costs the
flows of one module and one solving, and a question about an unchanged program costs neither.
*/

:- dynamic kept_flows/2, solved/5.

most_programs(4).

answer(lacking(Program, Keys), [boolean(Solved), Lacking]) :-
    ( solved(Program, _, _, _, _) -> Solved = true ; Solved = false ),
    findall(Key, ( member(Key, Keys), \+ kept_flows(Key, _) ), Lacking).
answer(keep_flows(Tree, Key, Link, context(Imported, _)), []) :-
    resolved(Tree, Imported, Module, _),
    flows(Module, Link, Facts),
    recordz(flows, Facts, Record),
    assertz(kept_flows(Key, Record)).
answer(solve(Program, Keys, Setting), []) :-
    maplist(module_flows, Keys, ByModule),
    append(ByModule, Own),
    pairs_keys_values(Parts, Keys, ByModule),
    world(Setting, Parts, World),
    Setting = setting(_, _, Host, Words),
    set_table(Words, Unread),
    phrase(( given(World, Host), unread_code(Unread, Own) ), Facts, Own),
    work_allowed(Facts, Work),
    ( within_work(Work, solve(Facts, Store)) -> true ; Store = none ),
    asserta(solved(Program, Keys, World, Unread, Store)),
    forget_the_oldest.
answer(warnings(Key, Listed, Agents, Nearby), Rows) :-
    reset_suggestion_budget,
    solved(Key, _, World, Unread, Store), !,
    maplist(with_flows, Listed, Modules, ByModule),
    append(ByModule, Facts),
    program(Store, World, Modules, Agents, outside(Nearby, Unread), Program),
    work_allowed(Facts, Work),
    (   Store \== none, inferred_warnings(Program, Work, Warnings)
    ->  maplist(row, Warnings, Rows)
    ;   Rows = []
    ).

%!  solution(+Program, -Store) is semidet.
%   The cells of the program that was solved under this key. Fails if inference gave up on it.
solution(Program, Store) :- solved(Program, _, _, _, Store), !, Store \== none.

%!  module_flows(+Key, -Facts) is semidet.
module_flows(Key, Facts) :- kept_flows(Key, Record), !, instance(Record, Facts).

with_flows(module(Key, Link, Name, Checked), module(Link, Name, Checked, Facts), Facts) :- module_flows(Key, Facts).

%   A bot plays in a standard world. So may any other program, unless it shows signs of a host with a world of its own.
world(setting(bot, _, _, _), _, standard) :- !.
world(setting(_, Library, _, _), Parts, unknown) :-
    member(Key-Facts, Parts),
    \+ memberchk(Key, Library),
    memberchk(hosted, Facts), !.
world(setting(hosted, _, _, _), _, unknown) :- !.
world(_, _, standard).

forget_the_oldest :-
    most_programs(Most),
    findall(Program, solved(Program, _, _, _, _), Programs),
    forall(( nth1(Age, Programs, Old), Age > Most, retract(solved(Old, _, _, _, Store)), Store \== none ),
           free_store(Store)),
    findall(Key, ( solved(_, Keys, _, _, _), member(Key, Keys) ), Listed),
    sort(Listed, Needed),
    findall(Key, kept_flows(Key, _), Held),
    sort(Held, Kept),
    ord_subtract(Kept, Needed, Unneeded),
    forall(( member(Key, Unneeded), retract(kept_flows(Key, Record)) ), erase(Record)).

row(Link-warning(Code, At, Message, Extras), [Link, warning(Code, At, Message, Extras), Labels]) :-
    findall([Of, From, To, Text], member(label(place(Of, From, To), Text), Extras), Labels).
