:- encoding(utf8).
:- module(infer_cells, [new_store/1, layered_store/2, free_store/1, cell_values/3, reading/4, add_values/4]).

/** <module> The cells of inference: sets of values that only grow, up to a bound

A store is store(Layers, Reader). Each layer is a trie from cells to their values, and the first hides the others.
Reader is `none`, or reader(Readers, Task) while the solver runs a task, so that it learns which cells that reads.
*/

%   A cell that would hold more gives up, and holds `any` from then on.
most_values(200).
most_records_and_lists(64).

new_store(store([Cells], none)) :- trie_new(Cells).

%!  layered_store(+Store, -Layered) is det.
%   Layered starts with the values of Store, which its changes leave alone.
layered_store(store(Layers, _), store([Cells|Layers], none)) :- trie_new(Cells).

%!  free_store(+Store) is det.
%   Frees its own layer.
free_store(store([Cells|_], _)) :- trie_destroy(Cells).

%!  reading(+Store, +Readers, +Task, -Reading) is det.
%   Each cell that is read through Reading adds Cell-Task to the trie Readers.
reading(store(Layers, _), Readers, Task, store(Layers, reader(Readers, Task))).

%!  cell_values(+Store, +Cell, -Values) is det.
cell_values(store(Layers, Reader), Cell, Values) :-
    ( Reader = reader(Readers, Task), trie_insert(Readers, Cell-Task) -> true ; true ),
    content(Layers, Cell, Content),
    ( Content == given_up -> Values = [any] ; Values = Content ).

content([], _, []).
content([Cells|Layers], Cell, Content) :-
    ( trie_lookup(Cells, Cell, Found) -> Content = Found ; content(Layers, Cell, Content) ).

%!  add_values(+Store, +Cell, +Values, -Outcome) is det.
%   Outcome is `same`, `grown`, or lost(Changed, Lost) if the cell has given up and will not show the values Lost.
add_values(_, _, [], same) :- !.
add_values(store(Layers, _), Cell, Values, Outcome) :-
    Layers = [Cells|_],
    content(Layers, Cell, Old),
    (   Old == given_up
    ->  Outcome = lost(same, Values)
    ;   ( Old == [] -> All = Values ; ord_union(Old, Values, All) ),
        (   All == Old
        ->  Outcome = same
        ;   is_too_many(All)
        ->  trie_update(Cells, Cell, given_up),
            Outcome = lost(grown, All)
        ;   trie_update(Cells, Cell, All),
            Outcome = grown
        )
    ).

is_too_many(Values) :-
    length(Values, Count),
    most_records_and_lists(Few),
    Count > Few,
    (   most_values(Most), Count > Most
    ->  true
    ;   findall(-, ( member(Value, Values), ( Value = record(_) ; Value = list(_) ) ), Made),
        length(Made, Objects),
        Objects > Few
    ).
