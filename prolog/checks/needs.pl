:- encoding(utf8).
:- module(check_needs, [supply_table/2, unmet_needs/4]).
:- use_module('../problems').
:- use_module('../spelling').
:- use_module('../tables/fields').
:- use_module(arguments).

/** <module> Warnings about names that no known module creates or triggers

A need is a name that a module refers to, and a supply is one that a module creates or triggers; summary.pl
describes both.
*/

%!  supply_table(+SuppliesByFile, -Table) is det.
supply_table(SuppliesByFile, supplies(Set, Kinds)) :-
    findall(Supply, innate(Supply), Innate),
    append([Innate|SuppliesByFile], All),
    set_table(All, Set),
    findall(Kind-Name, ( gen_assoc(Supply, Set, _), listed(Supply, Kind, Name) ), Pairs),
    grouped_table(Pairs, Kinds).

innate(belief(Name)) :- innate_belief(Name, _, _).

listed(Supply, Kind, Name) :- kind_and_name(Supply, Kind, Name).
listed(option(Goal, Labels), labels(Goal), Labels).

kind_and_name(plan(Name), plan, Name).
kind_and_name(perception(Name), perception, Name).
kind_and_name(belief(Name), belief, Name).
kind_and_name(option(Goal, _), goal, Goal).
kind_and_name(call(_, Goal, _), goal, Goal).

%!  unmet_needs(+Table, +Needs, +Context, -Unmet) is det.
%   [Subjects, Warning] for each. Any file that could meet the need contains one of the words Subjects, so the
%   caller need parse no others. modules.pl describes Context.
unmet_needs(Table, Needs, context(Imported, agent(_, Goals, _)), Unmet) :-
    findall(Condition,
            (   member(imported(Name, _, _), Imported), Condition = hidden(Name)
            ;   member(Name-_, Goals), Condition = goal(Name)
            ),
            Conditions),
    set_table(Conditions, Holding),
    findall([Subjects, Warning],
            ( member(Wrapped, Needs), standing(Wrapped, Holding, Need), unmet_need(Need, Table, Subjects, Warning) ),
            Unmet).

standing(need(What, Place), _, need(What, Place)).
standing(unless(Condition, Wrapped), Holding, Need) :-
    \+ get_assoc(Condition, Holding, _),
    standing(Wrapped, Holding, Need).

unmet_need(need(What, Place), Table, Subjects, warning(Code, At, Message, Extras)) :-
    Table = supplies(Set, _),
    \+ is_met(What, Table),
    subjects(What, Subjects),
    \+ ( member(Subject, Subjects), get_assoc(unread(Subject), Set, _) ),
    arg(1, Place, At),
    (   unfit_call(What, Table, Message, Hint)
    ->  Code = 'unknown-plan',
        Extras = [hint(Hint)]
    ;   complaint(What, Code, Message, Hint),
        mend(What, Place, Table, Hint, Extras)
    ).

mend(What, Place, Table, Hint, Extras) :-
    arg(1, Place, At),
    (   kind_and_name(What, Kind, Name), closest(Name, supplied(Table, Kind, Place), Best)
    ->  ( Place = quoted(_) -> quoted(Best, Text) ; Text = Best ),
        suggestion(Text, At, Extras)
    ;   Extras = [hint(Hint)]
    ).

is_met(call(_, Goal, Written), Table) :- !, goal_labels(Table, Goal, Labels), fit(Written, Labels).
is_met(What, supplies(Set, _)) :- meets(What, Supply), get_assoc(Supply, Set, _).

goal_labels(supplies(_, Kinds), Goal, Labels) :- get_assoc(labels(Goal), Kinds, Known), member(Labels, Known).

meets(What, What).
meets(trigger(Plan, Goals, _), trigger(Name)) :- member(Name, [Plan|Goals]).
meets(trigger(_, _, _), any_trigger).

subjects(trigger(Plan, Goals, _), [Plan|Goals]) :- !.
subjects(What, [Name]) :- kind_and_name(What, _, Name).

%   A plan of that name is known, but the call could not run it.
unfit_call(call(Command, Goal, _), Table, "no known plan for `~w` takes these arguments"-[Goal], Hint) :-
    goal_labels(Table, Goal, Labels), !,
    format(atom(Callee), "~w:~w", [Command, Goal]),
    call_text(Callee, Labels, Text),
    Hint = "there is one that fits `~w`"-[Text].
unfit_call(call(_, Goal, _), supplies(Set, _), "`~w` is a handler, which cannot be called"-[Goal],
           "move its work to a plan with parameters, and call that from both places") :-
    get_assoc(plan(Goal), Set, _).

complaint(call(_, Goal, _), Code, Message, Hint) :- complaint(plan(Goal), Code, Message, Hint).
complaint(plan(Name), 'unknown-plan', "no known module creates a plan or goal `~w`"-[Name],
          "create it with `+Plan`, or add the module that does to `Uses:`").
complaint(perception(Name), 'unknown-perception', "no known module creates a perception `~w`"-[Name],
          "create it with `+Perception`, or add the module that does to `Uses:`").
complaint(belief(Name), 'unknown-belief', "no known module creates a belief `~w`"-[Name],
          "if another agent tells it, check the two files together; \c
           if a host program does, put `beliefs = [\"~w\"]` under [host] in botalk.toml"-[Name]).
complaint(trigger(Name, _, []), 'untriggered-plan', "nothing triggers the plan `~w`"-[Name],
          "a plan starts dormant; start it with `!Trigger[~w]`"-[Name]).
complaint(trigger(Name, Goals, [Label|Labels]), 'untriggered-plan', "nothing calls the plan `~w`"-[Name],
          "a plan with parameters runs only when it is called, as in `~w`"-[Text]) :-
    last([Name|Goals], Goal),
    atom_concat('Achieve:', Goal, Callee),
    call_text(Callee, [Label|Labels], Text).

supplied(supplies(_, Kinds), Kind, Place, Name) :-
    get_assoc(Kind, Kinds, Names),
    member(Name, Names),
    ( Place = quoted(_) -> true ; plain_word(Name) ).
