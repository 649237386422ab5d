:- encoding(utf8).
:- module(inferred_origins, [origin_warning/3]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module('../../tables/fields').
:- use_module(kinds).
:- use_module(matches).
:- use_module(mixing).
:- use_module(program).
:- use_module(routes).
:- use_module(wording).

/** <module> A value of the wrong kind, where it is passed or stored

kinds.pl sees such a mistake where the value is used, and only if all values that get there are wrong. Here each value
that is passed or stored is followed to its uses. It is *useless* if some use refuses it and none accepts it. That
alone does not say which end is wrong, so is_to_blame/5 asks for more.

A use is demand(Test, Place, Source), where Test is one of

    kinds(Kinds)    it needs one of these kinds
    entry(Name)     it needs a record or belief with this entry
    equals(Source)  it is compared with that
    truth           it is a condition, which has a use for a literal that stands for "none"
    anything
*/

%!  origin_warning(+Program, +Mixing, -Warning) is nondet.
origin_warning(Program, Mixing, Link-warning('wrong-kind', At, Message, [label(Place, "it is used here")|Mend])) :-
    program_store(Program, Store),
    demands(Program, Demands),
    routes(Program, Routes),
    findall(Suspect, suspect(Program, Demands, Routes, Mixing, Suspect), Suspects),
    member(suspect(Link, At, Source, _, demand(Test, Place, _)), Suspects),
    \+ is_relayed(Store, Source, At, Suspects),
    values(Store, Source, Values),
    described(Values, Found),
    complaint(Test, Found, Message),
    mend(Test, Store, Values, At, Mend).

%   By cell, the demands on the values that are read from it.
demands(Program, Demands) :-
    program_store(Program, Store),
    findall(Cell-demand(Test, Place, Source),
            ( demand(Program, Source, Test, Place), source_cell(Store, Source, Cell) ),
            Pairs),
    grouped_table(Pairs, Demands).

demand(Program, Source, Test, place(Link, From, To)) :-
    program_store(Program, Store),
    use(Program, Link, at(From, To, _), Use),
    use_demand(Use, Store, Source, Test).
demand(Program, Source, anything, none) :-
    member(Fact, [escape(Source), hand_over(Source), tests_kind(Source), as_text(Source)]),
    fact(Program, _, Fact).
demand(Program, Holder, anything, none) :- fact(Program, _, expects_null(part(Holder, _))).

use_demand(takes(entry(Text), _, Source), _, Source, entry(Name)) :- !, atom_string(Name, Text).
use_demand(takes(receiver, _, Source), Store, items(values(Lists)), kinds([number])) :-
    values(Store, Source, Values),
    of_kinds([list], Values, Lists).
use_demand(takes(_, Kinds, Source), _, Source, kinds(Kinds)).
use_demand(operands(Op, _-Left, _-Right), Store, Source, Test) :-
    select(Source, [Left, Right], [Other]),
    (   known(Store, Other, _, [number])
    ->  ( Op == (+) -> Test = kinds([number, string]) ; Test = kinds([number]) )
    ;   Test = anything
    ).
use_demand(equal(Left, Right), _, Source, equals(Other)) :- select(Source, [Left, Right], [Other]).
use_demand(contains(Holder, Item), _, Source, equals(Other)) :- select(Source, [items(Holder), Item], [Other]).
use_demand(condition(Source), _, Source, truth).
use_demand(shown(Source), _, Source, anything).

%   verdict(+Test, +Store, +Form, +Value, -Verdict) fails where the use says nothing either way.
verdict(anything, _, _, _, accepts).
verdict(truth, _, literal, _, accepts).
verdict(kinds(Kinds), _, _, Value, Verdict) :-
    ( of_kinds(Kinds, [Value], [_]) -> Verdict = accepts ; Verdict = refuses ).
verdict(entry(Name), Store, _, Value, Verdict) :-
    ( has_entry(Store, Value, Name) -> Verdict = accepts ; Verdict = refuses ).
verdict(equals(Other), Store, _, Value, Verdict) :-
    (   known(Store, Other, _, Kinds), of_kinds(Kinds, [Value], [])
    ->  Kinds == [number], Other \= values(_), is_object(Value), Verdict = refuses
    ;   Verdict = accepts
    ).

has_entry(Store, shape(Shape), Name) :- public_shape(_, Shape), !, has_entry(Store, shape(entity), Name).
has_entry(Store, Value, Name) :- entry_names(Store, [Value], Names), ( is_open(Names) ; can_be(Name, Names) ), !.

suspect(Program, Demands, Routes, Mixing, suspect(Link, At, Source, Reached, Refusal)) :-
    program_store(Program, Store),
    checked_use(Program, Link, At, passes(Name, Form, Target, Source)),
    known(Store, Source, Values, _),
    findall(Cell, source_cell(Store, Target, Cell), Cells),
    reached(Routes, Cells, is_accepted(Store, Demands, Form, Values), Reached),
    \+ ( member(Passed, Reached), is_mixing_cell(Mixing, Passed), \+ ( Passed = result(_), Cells = [Passed] ) ),
    Values = [First|_],
    findall(Demand,
            ( met(Reached, Demands, Demand), Demand = demand(Its, _, _), verdict(Its, Store, Form, First, refuses) ),
            Listed),
    sort(2, @<, Listed, Refusals),
    Refusals = [Refusal|_],
    \+ is_tested(Program, Link, Source, Values),
    is_to_blame(passing(Name, Cells, Reached, Values), Refusals, Program, Demands, Mixing).

is_accepted(Store, Demands, Form, Values, Cell) :-
    met([Cell], Demands, demand(Test, _, _)),
    member(Value, Values),
    verdict(Test, Store, Form, Value, accepts).

met(Cells, Demands, Demand) :- member(Cell, Cells), get_assoc(Cell, Demands, Its), member(Demand, Its).

%   The uses are likelier to be right than this value is.
is_to_blame(passing(Name, Cells, Reached, Values), Refusals, Program, Demands, Mixing) :-
    program_store(Program, Store),
    (   member(demand(Test, _, Source), Refusals), values(Store, Source, All), member(Other, All),
        Other \== any, verdict(Test, Store, computed, Other, accepts)
    ->  % Other values do suit a use. An entry may be optional, so one that is missing is no proof.
        \+ ( forall(member(demand(Each, _, _), Refusals), Each = entry(_)), \+ is_confused(Values, Refusals),
             \+ is_one_level_up(Store, Values, Refusals) ),
        \+ is_payload(Reached, Mixing)
    ;   % A use that no value suits may be misspelt itself.
        forall(member(demand(entry(_), _, _), Refusals), is_confused(Values, Refusals)),
        has_support(Name, Cells, Refusals, Program, Demands, Mixing)
    ).

%   A command with several callers stores it, as a protocol does with any content, for whoever knows what it is.
is_payload(Reached, Mixing) :-
    memberchk(entry(_, _), Reached),
    member(argument(Callee, _), Reached),
    \+ call_count(Mixing, Callee, 1), !.

%   It is no record at all, or the world's where another shape is wanted.
is_confused(Values, _) :- of_kinds([record, belief], Values, []), !.
is_confused(Values, Refusals) :-
    forall(member(Value, Values), Value = shape(_)),
    forall(member(demand(entry(Name), _, _), Refusals), field(_, Name, _, _)).

%   What is read from it is in one of its entries.
is_one_level_up(Store, Values, Refusals) :-
    values(Store, part(values(Values), values([string])), Parts),
    entry_names(Store, Parts, Names),
    forall(member(demand(entry(Name), _, _), Refusals), memberchk(text(Name, _), Names)).

has_support(Name, _, _, _, _, _) :- member(Ending, ['Id', 'Ids']), sub_atom(Name, _, _, 0, Ending), !.
has_support(_, [Cell], _, _, _, Mixing) :- Cell = argument(Callee, _), !, call_count(Mixing, Callee, 1).
has_support(_, [Cell], _, _, Demands, _) :- ( Cell = variable(_, _) ; Cell = parameter(_, _) ), !,
    get_assoc(Cell, Demands, Direct),
    sort(2, @<, Direct, [_, _|_]).
has_support(_, _, [_, _|_], _, _, _) :- !.
has_support(_, _, [demand(_, place(Link, _, _), _)], Program, _, _) :- \+ is_checked(Program, Link).

%   The source only gives what another suspect has put there.
is_relayed(Store, Source, At, Suspects) :-
    source_cell(Store, Source, Cell),
    member(suspect(_, Elsewhere, _, Reached, _), Suspects),
    Elsewhere \== At,
    ord_memberchk(Cell, Reached), !.

complaint(kinds(Kinds), Found, "this is ~w, but it is used as ~w"-[Found, Needed]) :- kinds_text(Kinds, Needed).
complaint(entry(Name), Found, "this is ~w, but its entry `~w` is read"-[Found, Name]).
complaint(equals(_), Found, "this is ~w, but it is compared with a number"-[Found]).

mend(Test, Store, Values, at(_, To, _), [hint("its ~w is `|~w`"-[Noun, Entry]), fix(at(To, To, 0), "|~w"-[Entry])]) :-
    (   Test = entry(Name)
    ->  field(position, Name, _, _), Entry = 'Position', Noun = position
    ;   ( Test = kinds(Kinds) -> memberchk(number, Kinds) ; true ), Entry = 'Id', Noun = id
    ),
    entry_names(Store, Values, Names),
    memberchk(text(Entry, _), Names), !.
mend(_, _, _, _, []).
