:- encoding(utf8).
:- module(bridge_bots, []).
:- use_module('../checks/bots').
:- use_module('../checks/silencing').
:- use_module('../problems').
:- use_module('../spelling').
:- use_module('../tables/game_names').

/** <module> The queries about a bot as a whole. botalk/compiler/bridge/bot_queries.py says what each is for. */

answer(Query, Answer) :-
    reset_suggestion_budget,
    query(Query, Answer).

query(entity_sorts(Wanted), Sorts) :-
    sort(Wanted, Set),
    findall(Classes-(Rank-Template),
            ( ownable_classes(Template, All), ord_intersection(All, Set, Classes), rank(Template, Rank) ),
            Pairs),
    grouped(Pairs, Groups),
    findall(Rank-[Classes, Template], ( member(Classes-Examples, Groups), keysort(Examples, [Rank-Template|_]) ), Ranked),
    keysort(Ranked, BestFirst),
    pairs_values(BestFirst, Sorts).
query(class_warnings(Names), Warnings) :-
    findall(Warning, ( member(Name, Names), class_warning(Name, Warning) ), Warnings).
query(code_warnings(Names), Warnings) :-
    findall(Warning, ( member(Name, Names), code_warning(Name, Warning) ), Warnings).
query(borrowed_modules(Names), Warnings) :-
    findall(Warning, ( member(Name-Interface, Names), borrowed_module(Name, Interface, Warning) ), Warnings).
query(borrowed_uses(User, Standard), Warnings) :-
    findall(Warning, borrowed_use(User, Standard, Warning), Warnings).

%   The best example is of Athens, which is the default civilisation and the arena's.
rank(Template, Rank) :- ( sub_atom(Template, _, _, _, '/athen/') -> Rank = 0 ; Rank = 1 ).
