:- encoding(utf8).
:- module(inferred_truth, [truth_warning/2]).
:- use_module('../../infer/values').
:- use_module(program).

/** <module> `Belief:Name` as a condition is true if the list has any belief, even one that is held false */

%!  truth_warning(+Program, -Warning) is nondet.
truth_warning(Program, Link-warning('held-false', At, Message,
                                    [hint(Hint), label(Place, "it can be held false here")])) :-
    findall(Held-Where, held_false(Program, Held, Where), Pairs),
    Pairs \== [],
    program_store(Program, Store),
    checked_use(Program, Link, At, condition(Source)),
    values(Store, Source, [list_of(belief(Name))]),
    memberchk(Name-Place, Pairs),
    \+ tests_each(Program, Link, Name),
    Message = "this list is true even if its only belief `~w` is held false"-[Name],
    Hint = "test one belief, `Belief:~w|Key`; or write `Belief:~w.length > 0` if any will do"-[Name, Name].

%   A module that goes through the list and tests each belief knows that some are false.
tests_each(Program, Link, Name) :-
    fact(Program, Link, flow(Item, items(values([list_of(belief(Name))])))),
    member(Test, [condition(cell(Item)), takes(property(believeTrue), _, cell(Item))]),
    use(Program, Link, _, Test), !.

held_false(Program, Name, Place) :-
    fact(Program, _, held_false(Name, Mode, Place)),
    ( Mode == stored -> true ; is_told(Program, Name) ).

is_told(Program, Name) :-
    use(Program, _, _, tell(_, _, Source)),
    belief_names(Program, Source, Names),
    memberchk(Name, Names), !.
