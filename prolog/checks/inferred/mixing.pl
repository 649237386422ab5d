:- encoding(utf8).
:- module(inferred_mixing, [mixing/2, is_mixing_cell/2, mixed/3, call_count/3]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module(program).

/** <module> The cells in which inference mixes values that the program keeps apart

All callers of a command get all its results, and all places of a list hold all its items. So after `!If[Hurt,
'passive', 'aggressive']` and `!If[Hurt, 'hurt', 'well']`, 'hurt' seems to reach wherever 'passive' does. That is
harmless to a check that needs every value to be wrong, but one that blames a single value must not trust what went
through such a cell.

    mixing(Cells, Texts, Calls)     tables of those cells, of the texts in them, and of the calls of each callee
*/

%!  mixing(+Program, -Mixing) is det.
mixing(Program, mixing(Cells, Texts, Calls)) :-
    findall(Callee-call, fact(Program, _, calls(Callee)), Called),
    grouped_table(Called, Calls),
    findall(Cell-Why, mixing_cell(Program, Calls, Cell, Why), Pairs),
    grouped_table(Pairs, Cells),
    program_store(Program, Store),
    findall(Text-Why,
            ( gen_assoc(Cell, Cells, [Why|_]),
              values(Store, cell(Cell), Values),
              member(Text, Values),
              Text = text(_, place(Link, _, _)),
              \+ ( Why == result, fact(Program, Link, flow(Cell, values([Text]))) ) ),
            Found),
    grouped_table(Found, Texts).

mixing_cell(_, Calls, result(Callee), result) :- gen_assoc(Callee, Calls, [_, _|_]).
mixing_cell(Program, _, entry(List, numbered), tuple) :-
    program_store(Program, Store),
    fact(Program, _, picks(Source)),
    values(Store, Source, Lists),
    member(List, Lists),
    List = list(place(Link, _, _)),
    once(fact(Program, Link, flow(entry(List, numbered), either([_, _|_])))).

is_mixing_cell(mixing(Cells, _, _), Cell) :- get_assoc(Cell, Cells, _).

%!  mixed(+Mixing, +Text, ?Why) is semidet.
%   The text is a command's `result` that the command did not spell itself, or an item of a `tuple`: a list that is
%   written out, and read by a fixed index.
mixed(mixing(_, Texts, _), Text, Why) :- get_assoc(Text, Texts, Reasons), memberchk(Why, Reasons).

call_count(mixing(_, _, Calls), Callee, Count) :- get_assoc(Callee, Calls, Its), length(Its, Count).
