:- encoding(utf8).
:- module(bridge_bots, []).
:- use_module('../tables/game_names').

/** <module> The queries about a bot as a whole. botalk/compiler/bridge/bot_queries.py says what each is for. */

answer(entity_sorts(Wanted), Sorts) :-
    sort(Wanted, Set),
    findall(Classes-(Rank-Template),
            ( ownable_classes(Template, All), ord_intersection(All, Set, Classes), rank(Template, Rank) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Rank-[Classes, Name, boolean(Foundation)],
            ( member(Classes-Examples, Groups),
              keysort(Examples, [Rank-Template|_]),
              ( Template = foundation(Name) -> Foundation = true ; Name = Template, Foundation = false ) ),
            Ranked),
    keysort(Ranked, BestFirst),
    pairs_values(BestFirst, Sorts).

%   The best example is a finished entity of Athens, which is the default civilisation and the arena's.
rank(foundation(Name), Rank) :- !, rank(Name, Finished), Rank is Finished + 1.
rank(Name, Rank) :- ( sub_atom(Name, _, _, _, '/athen/') -> Rank = 0 ; Rank = 2 ).
