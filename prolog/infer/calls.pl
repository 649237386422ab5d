:- encoding(utf8).
:- module(infer_calls, [call_source//3]).
:- use_module('../ast').
:- use_module('../resolve').
:- use_module('../tables/commands').
:- use_module('../tables/vocabularies').
:- use_module('../checks/arguments').
:- use_module(given).
:- use_module(sources).
:- use_module(testing).

/** <module> How values flow through a call of a command

flows.pl describes the facts. A built-in command needs a rule here only if its row of tables/commands.pl does not
say enough: if it gives or changes a part of an argument, or takes a name.
*/

%!  call_source(+Command, +In, -Source)// is det.
call_source(Command, In, Source) -->
    { Command = command(_, name(_, Name), Options, Written, Target),
      ( as_reference(Target, Options, Written, Arguments) -> true ; Arguments = Written ) },
    arguments(Arguments, In, Given),
    ( called(Target, Name, Command, Given, In, Source) -> [] ; escapes(Given), { Source = values([any]) } ).

%   A belief that is made in place for an Ask or a Forget only names one.
as_reference(builtin(message, _), [option(_, Type, _)|_], [argument(At, Label, Made)],
             [argument(At, Label, Reference)]) :-
    memberchk(Type, ['Ask', 'Forget']),
    Made = new_belief(MadeAt, _, declare(NameAt, Name, _), Key, _),
    Reference = belief(MadeAt, name(NameAt, Name), Key).

%   Given has Expression-Source for each argument.
arguments([], _, []) --> [].
arguments([Argument|Arguments], In, [Value-Source|Given]) -->
    { Argument = argument(_, _, Value) -> true ; Value = Argument },
    source(Value, In, Source),
    arguments(Arguments, In, Given).

escapes([]) --> [].
escapes([_-Source|Given]) --> [escape(Source)], escapes(Given).

%   Fails for a call that is wrong.
called(own(Labels), Name, _, Given, in(Link, _), Source) --> passed(command(Link, Name), Labels, Given, Source).
called(used('Testing', _), Name, Command, Given, In, Source) -->
    { at(Command, At), pairs_values(Given, Sources) },
    test_tool(Name, At, Sources, In, Source).
called(used(Link, Labels), Name, _, Given, _, Source) --> passed(command(Link, Name), Labels, Given, Source).
called(builtin(goals, _), Name, command(At, _, [Goal|Receivers], Arguments, _), Given, In, Source) -->
    source(Goal, In, GoalSource),
    { maplist(written_label, Arguments, Labels) },
    pursued(GoalSource, Labels, Given, Result),
    (   { Receivers = [Receiver] }
    ->  request(Receiver, GoalSource, In)
    ;   [use(At, pursues(GoalSource))]
    ),
    goal_result(Name, Receivers, At, Result, In, Source).
called(builtin(message, _), _, command(_, _, [option(_, Type, _), Receiver], _, _), [Content], In, values([null])) -->
    message(Type, Receiver, Content, In).
called(builtin(marks, _), Name, command(_, _, [option(_, Shape, _)|_], Arguments, _), Given, _, values([null])) -->
    { mark_shape(Shape, Takes, _, _),
      pairs_keys(Takes, Labels),
      labelled(Labels, Arguments, Given, Labelled),
      atomic_list_concat([Name, Shape], :, Callee) },
    argument_uses(Labelled, Callee, Takes).
called(builtin(Group, _), Name, Command, Given, In, Source) -->
    { \+ memberchk(Group, [goals, message, marks]),
      command(Name, _, Takes, Gives, _, _, _),
      expected_labels(Command, Labels),
      Command = command(_, _, _, Arguments, _),
      labelled(Labels, Arguments, Given, Labelled),
      pairs_values(Given, Sources),
      at(Command, At),
      phrase(argument_uses(Labelled, Name, Takes), Uses) },
    ( { Group == orders ; Group == senses } -> in_standard_worlds(Uses) ; Uses ),
    appended(Name, Given),
    ( builtin(Name, At, Sources, In, Source) -> [] ; result(Group, Name, Gives, At, Sources, In, Source) ).

labelled(Labels, Arguments, Given, Labelled) :-
    written_labels(Arguments, Written),
    fit(Written, Labels),
    pairs_keys_values(Labelled, Labels, Given).

appended('Append', [List-Holder, Item-Source]) --> !,
    { List = var(_, Name, _) -> true ; Name = '' },
    passes(Name, items(Holder), Item, Source).
appended(_, _) --> [].

%   A host decides for itself what its orders and senses take.
in_standard_worlds([]) --> [].
in_standard_worlds([use(At, Use)|Uses]) --> [use(At, standard(Use))], in_standard_worlds(Uses).

passed(Callee, Labels, Given, cell(result(Callee))) --> [calls(Callee)], passed_from(1, Labels, Given, Callee).

passed_from(_, [], [], _) --> !.
passed_from(Position, [Label|Labels], [Value-Source|Given], Callee) -->
    [flow(argument(Callee, Position), Source)],
    passes(Label, cell(argument(Callee, Position)), Value, Source),
    { Next is Position + 1 },
    passed_from(Next, Labels, Given, Callee).

%   Goals

written_label(Argument, Label) :- ( Argument = argument(_, name(_, Written), _) -> Label = Written ; Label = '' ).

pursued(values([text(Goal, _)]), Labels, Given, Result) --> !,
    { length(Given, Count) },
    passed(goal(Goal, Count), Labels, Given, Result).
pursued(Goal, Labels, Given, values([any])) -->
    [as_text(Goal)],
    { length(Given, Count),
      findall(none-either([values([any]), Each]), member(_-Each, Given), Unknown) },
    passed(computed_goal(Count), Labels, Unknown, Result),
    escapes([none-Result|Given]).

goal_result('Achieve', _, _, Result, _, Result) --> [].
goal_result('Attempt', _, _, _, _, values([boolean])) --> [].
goal_result('Intend', [_], _, _, _, values([null])) --> [].
goal_result('Intend', [], At, Result, In, values([record(Place)])) -->
    { place(At, In, Place) },
    shaped(intention, record(Place)),
    [flow(entry(record(Place), named('Result')), Result)].

%   Messages

receiver(option(_, 'Broadcast', itself), _, values([number])) --> !.
receiver(Receiver, In, Source) --> taken(receiver, [number, list], Receiver, In, Source).

request(Receiver, Goal, In) --> receiver(Receiver, In, Source), { at(Receiver, At) }, [use(At, request(Source, Goal))].

message('Tell', Receiver, Content-Source, In) --> !,
    receiver(Receiver, In, To),
    { at(Content, At), at(Receiver, ReceiverAt) },
    (   { Source = part(Whole, _), Whole = keyed(_, _) }
    ->  [use(At, tell(ReceiverAt, To, Whole))]
    ;   takes(argument('SendMessage:Tell', 'Belief'), [belief, list], Content, Source),
        [use(At, tell(ReceiverAt, To, Source))]
    ).
message('Forget', Receiver, _-Source, In) --> !, receiver(Receiver, In, _), [expects_null(Source)].
message('Ask', Receiver, _-Source, In) --> !, receiver(Receiver, In, _), [asks(Source)].
message('Achieve', Receiver, _-Source, In) --> !, request(Receiver, Source, In).
message('TellHow', Receiver, _, In) --> !, receiver(Receiver, In, _), [teaches].
message(_, Receiver, _, In) --> receiver(Receiver, In, _).

%   Other built-in commands

argument_uses([], _, _) --> [].
argument_uses([Label-(Expression-Source)|Labelled], Name, Takes) -->
    { memberchk(Label-Kind, Takes) -> true ; Kind = list(number) },    % the Ids of a Group
    (   { Kind \== any, at(Expression, At) }
    ->  { plain_kinds(Kind, Kinds) },
        takes(argument(Name, Label), Kinds, Expression, Source),
        (   { Kind == list(number) ; Name == 'Sum' }
        ->  [use(At, takes(items(Name, Label), [number], items(Source)))]
        ;   []
        ),
        ( { Kind == record/belief/null } -> [use(At, place(Name, Source))] ; [] ),
        ( { takes_word(Name, Label, Sort) } -> [use(At, word(Sort, Source))] ; [] )
    ;   []
    ),
    argument_uses(Labelled, Name, Takes).

plain_kinds(Left/Right, Kinds) :- !, plain_kinds(Left, These), plain_kinds(Right, Those), append(These, Those, Kinds).
plain_kinds(list(_), [list]) :- !.
plain_kinds(null, []) :- !.
plain_kinds(Kind, [Kind]).

builtin('Append', _, [List, Item], _, values([null])) --> [update(List, values([number]), Item)].
builtin('Remove', At, [Holder, Key], _, part(Holder, Key)) --> [use(At, probe(Holder, Key))].
builtin('Contains', At, [Holder, Item], _, values([boolean])) --> [use(At, contains(Holder, Item))].
builtin('Sort', _, [List], _, List) --> [].
builtin('SortBy', At, [List, Key], _, List) --> [use(At, read(items(List), Key))].
builtin('Slice', _, [Whole, _, _], _, slice(Whole)) --> [].
builtin('TypeOf', _, [Value], _, values([word(kind)])) --> [tests_kind(Value)].
builtin('Assert', At, [Condition, _], _, values([null])) --> [use(At, condition(Condition))].
builtin('FindPlan', _, [Operators, Goal], _, values([any])) --> [reads_all, escape(Operators), escape(Goal)].
builtin(Name, At, [Message], _, values([null])) --> { memberchk(Name, ['Log', 'Speak']) }, [use(At, shown(Message))].
builtin('Toward', At, _, In, values([record(Place)])) --> { place(At, In, Place) }, shaped(position, record(Place)).
builtin('Intentions', At, _, In, Source) --> new_list(At, In, values([shape(run)]), Source).
builtin('Agents', At, [Module], _, Source) -->
    [use(At, agents(Module))],
    { Module = values([text(Name, _)]) -> Item = agent(Name) ; Item = number },
    of_kind(list(Item), Source).

result(senses, Name, _, _, _, _, cell(sense(Name))) --> !, [otherwise(sense(Name))].
result(_, _, argument, _, [Source|_], _, Source) --> !.
result(_, _, list(Kind), At, _, In, Source) --> !, of_kind(Kind, Items), new_list(At, In, Items, Source).
result(_, _, Kind, _, _, _, Source) --> of_kind(Kind, Source).
