:- encoding(utf8).
:- module(infer_solver, [solve/2, extend/3, has_escaped/2, work_allowed/2, within_work/2]).
:- use_module(cells).
:- use_module(given).
:- use_module(values).

/** <module> Fills the cells: runs each flow, and again whenever a cell that it has read grows

Cells only grow, and each is bounded, so this ends. flows.pl describes the facts.

An object *escapes* when it goes where inference cannot follow, such as a cell that has given up. Anything may then be
stored in it unseen, so it may have any entry, and its parts escape too.

A run is run(Store, Readers, Woken). Readers is the trie of cells.pl, and Woken a trie that marks the tasks
of the next round as `due`. A task is the position of a flow, or left(How, Object) for one that has escaped or been
handed over.
*/

%   An assignment that could be to more entries than this counts as one to any entry.
most_slots(32).

:- meta_predicate within_work(+, 0).

%!  work_allowed(+Facts, -Work) is det.
%   The last resort, in Prolog's own inferences.
work_allowed(Facts, Work) :- length(Facts, Count), Work is 8_000_000 + 200 * Count.

%!  within_work(+Work, :Goal) is semidet.
within_work(Work, Goal) :- call_with_inference_limit(Goal, Work, Result), !, Result \== inference_limit_exceeded.

%!  solve(+Facts, -Store) is det.
solve(Facts, Store) :- new_store(Store), fill(Facts, Store).

%!  extend(+Store, +Facts, -Extended) is det.
%   Adds a few flows to a solved program, without running its own again. Store does not change.
extend(Store, Facts, Extended) :- layered_store(Store, Extended), fill(Facts, Extended).

fill(Facts, Store) :-
    sorted_out(Facts, Flows, Cells, Read),
    sort(Read, Names),
    findall(flow(entry(list_of(belief(Name)), numbered), cell(beliefs(Name))), member(Name, Names), Lists),
    append(Flows, Lists, All),
    compound_name_arguments(Tasks, tasks, All),
    length(All, Count),
    findall(Task, between(1, Count, Task), First),
    setup_call_cleanup(trie_new(Readers),
                       ( rounds(First, Tasks, Store, Readers),
                         rounds([assume_the_rest(Names, Cells)], Tasks, Store, Readers) ),
                       trie_destroy(Readers)).

sorted_out([], [], [], []).
sorted_out([Fact|Facts], Flows, Cells, Names) :-
    (   is_flow(Fact)
    ->  Flows = [Fact|MoreFlows], sorted_out(Facts, MoreFlows, Cells, Names)
    ;   Fact = otherwise(Cell)
    ->  Cells = [Cell|MoreCells], sorted_out(Facts, Flows, MoreCells, Names)
    ;   Fact = reads(Name)
    ->  Names = [Name|MoreNames], sorted_out(Facts, Flows, Cells, MoreNames)
    ;   sorted_out(Facts, Flows, Cells, Names)
    ).

is_flow(flow(_, _)).
is_flow(write(_, _, _)).
is_flow(update(_, _, _)).
is_flow(merge(_, _)).
is_flow(escape(_)).
is_flow(hand_over(_)).

%   Each round goes in the order of the source, since values mostly flow that way.
rounds([], _, _, _) :- !.
rounds(Due, Tasks, Store, Readers) :-
    trie_new(Woken),
    forall(member(Task, Due), run_task(Task, Tasks, run(Store, Readers, Woken))),
    findall(Task, trie_gen(Woken, Task, due), Listed),
    trie_destroy(Woken),
    sort(Listed, Next),
    rounds(Next, Tasks, Store, Readers).

%   What the program reads and never makes must come from outside it.
run_task(assume_the_rest(Names, Cells), _, Run) :- !,
    Run = run(Store, _, _),
    forall(( member(Name, Names), cell_values(Store, beliefs(Name), []), phrase(unknown_belief(Name), Flows),
             member(Flow, Flows) ),
           perform(Flow, Store, Run)),
    forall(( member(Cell, Cells), cell_values(Store, Cell, []) ), add(Run, Cell, [any])).
run_task(Task, Tasks, Run) :-
    Run = run(Store, Readers, Woken),
    % Not trie_delete/3, after which SWI-Prolog 9.0 can crash.
    trie_update(Woken, Task, done),
    ( integer(Task) -> arg(Task, Tasks, Flow) ; Flow = Task ),
    reading(Store, Readers, Task, Reading),
    perform(Flow, Reading, Run).

perform(flow(Cell, Source), Store, Run) :- values(Store, Source, Values), add(Run, Cell, Values).
perform(update(Holder, Key, Source), Store, Run) :- assign(Holder, Key, Source, Store, Run, _, _).
perform(write(Holder, Key, Source), Store, Run) :-
    assign(Holder, Key, Source, Store, Run, Holders, Keys),
    forall(( member(Object, Holders), has_entries(Object) ), add(Run, keys(Object), Keys)).
perform(merge(Belief, Source), Store, Run) :-
    values(Store, Source, Holders),
    entry_names(Store, Holders, Keys),
    add(Run, keys(Belief), Keys),
    forall(( member(Key, Keys), slot(Key, Slot) ),
           ( values(Store, part(values(Holders), values([Key])), Values), add(Run, entry(Belief, Slot), Values) )).
perform(escape(Source), Store, Run) :- values(Store, Source, Values), escape(Run, Values).
perform(hand_over(Source), Store, Run) :- values(Store, Source, Values), leave(Run, handed_over, Values).
perform(left(escaped, Object), Store, Run) :-
    (   has_entries(Object)
    ->  add(Run, keys(Object), [any]), add(Run, entry(Object, computed), [any])
    ;   add(Run, entry(Object, numbered), [any])
    ),
    contents(Object, Source),
    perform(escape(Source), Store, Run).
perform(left(handed_over, Object), Store, Run) :- contents(Object, Source), perform(hand_over(Source), Store, Run).

contents(Object, either([items(values([Object])), part(values([Object]), values([any]))])).

assign(Holder, Key, Source, Store, Run, Holders, Keys) :-
    values(Store, Holder, Holders),
    values(Store, Key, Given),
    include(is_key, Given, Keys),
    key_slots(Keys, Each),
    ( most_slots(Most), length(Each, Count), Count > Most -> Slots = [computed] ; Slots = Each ),
    values(Store, Source, Values),
    forall(member(Object, Holders), store_in(Object, Slots, Values, Run)).

is_key(Value) :- slot(Value, _).

has_entries(Object) :- value_kind(Object, Kind), ( Kind == record -> true ; Kind == belief ).

store_in(any, _, Values, Run) :- !, escape(Run, Values).
store_in(List, _, Values, Run) :- value_kind(List, list), !, add(Run, entry(List, numbered), Values).
store_in(Object, Slots, Values, Run) :- is_object(Object), !,
    forall(member(Slot, Slots), add(Run, entry(Object, Slot), Values)).
store_in(_, _, _, _).

add(Run, Cell, Values) :-
    Run = run(Store, _, _),
    add_values(Store, Cell, Values, Outcome),
    after(Outcome, Cell, Run).

after(same, _, _).
after(grown, Cell, Run) :- Run = run(_, Readers, _), forall(trie_gen(Readers, Cell-Task), wake(Run, Task)).
after(lost(Change, Values), Cell, Run) :-
    after(Change, Cell, Run),
    escape(Run, Values),
    % A read by a computed name finds an object's entries by their names, which are now lost.
    ( Cell = keys(Object) -> escape(Run, [Object]) ; true ).

wake(run(_, _, Woken), Task) :- trie_update(Woken, Task, due).

escape(Run, Values) :- leave(Run, escaped, Values).

leave(Run, How, Values) :-
    Run = run(Store, _, _),
    forall(( member(Value, Values), can_escape(Value, Name), add_values(Store, left(Name), [How], grown),
             is_object(Value) ),
           wake(Run, left(How, Value))).

%   What the world gives is frozen, so it stays as it is.
can_escape(text(Name, _), Name) :- !.
can_escape(Object, Object) :-
    is_object(Object),
    Object \= shape(_),
    ( Object = list_of(Kind) -> Kind = belief(_) ; true ).

%!  has_escaped(+Store, +TextOrObject) is semidet.
%   It goes where inference cannot follow, if only as a copy, so it may be read or compared there.
has_escaped(Store, Value) :- cell_values(Store, left(Value), [_|_]).
