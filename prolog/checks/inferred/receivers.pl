:- encoding(utf8).
:- module(inferred_receivers, [receiver_warning/2]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module('../../spelling').
:- use_module(program).
:- use_module(wording).

/** <module> Messages that go to nobody, or to agents that make nothing of them

What an agent can do with a message is a set of *abilities*: reads(Belief), reads_all and serves(PlanOrGoal).

    society(Runners, ByLink, Everyone, All)

    Runners     by the name of a module, the links of all that runs in any agent together with it
    ByLink      by link, that module's abilities
    Everyone    those that any agent may have or serve: what a module can teach by TellHow, and what is asked for
    All         those of all modules
*/

%!  receiver_warning(+Program, -Warning) is nondet.
receiver_warning(Program, Warning) :-
    society(Program, Society),
    checked_use(Program, Link, At, Use),
    warning(Use, Link, At, Program, Society, Warning).

society(Program, society(Runners, ByLink, Everyone, All)) :-
    program_agents(Program, Agents),
    findall(Name-Agent, ( member(Agent, Agents), member(Link, Agent), module_name(Program, Link, Name) ), Pairs),
    grouped_table(Pairs, Runners),
    findall(Link-Abilities, ( module_name(Program, Link, _), abilities(Program, Link, Abilities) ), Table),
    list_to_assoc(Table, ByLink),
    findall(Ability, shared_ability(Program, ByLink, Ability), Shared),
    sort(Shared, Everyone),
    pairs_values(Table, Sets),
    append([Everyone|Sets], Listed),
    sort(Listed, All).

abilities(Program, Link, Abilities) :-
    findall(Fact, ( is_ability(Fact), fact(Program, Link, Fact) ), Facts),
    sort(Facts, Abilities).

is_ability(reads(_)).
is_ability(reads_all).
is_ability(serves(_)).
is_ability(teaches).

%   A plan that is taught brings the commands of its module, and of those that it uses.
shared_ability(Program, ByLink, Ability) :-
    program_agents(Program, Agents),
    findall(Link,
            ( gen_assoc(Teacher, ByLink, Own), memberchk(teaches, Own),
              member(Agent, Agents), memberchk(Teacher, Agent), member(Link, Agent) ),
            Listed),
    sort(Listed, Links),
    member(Link, Links),
    get_assoc(Link, ByLink, Abilities),
    member(Ability, Abilities).
shared_ability(Program, _, reads(Name)) :-
    fact(Program, _, asks(Source)),
    belief_names(Program, Source, Names),
    member(Name, Names).
shared_ability(Program, _, Ability) :-
    member(Fact-Ability, [flow(beliefs(Name), _)-reads(Name), serves(Name)-serves(Name)]),
    fact(Program, _, Fact),
    is_unread(Program, Name).

warning(agents(values([Wanted])), Link, _, Program, Society, Link-warning('absent-module', At, Message, Extras)) :-
    Wanted = text(Name, Place),
    place_at(Place, _, At),
    Society = society(Runners, _, _, _),
    \+ get_assoc(Name, Runners, _),
    \+ is_unread(Program, Name),
    (   ( module_nearby(Program, Name) ; module_name(Program, _, Name) )
    ->  is_bot(Program),
        is_run(Program, Link),
        Message = "no role or service of this bot runs `~w`, so this list is always empty"-[Name],
        Extras = [hint("add it to `services`, or to a role's `modules`, in botalk.toml")]
    ;   Message = "no known module is called `~w`, so this list is always empty"-[Name],
        (   closest(Name, known_module(Program), Right)
        ->  respelling(Wanted, Right, Extras)
        ;   Extras = [hint("if its file lies elsewhere, check the two together")]
        )
    ).
warning(tell(ReceiverAt, Receiver, Source), Link, _, Program, Society, Warning) :-
    belief_names(Program, Source, Names),
    Society = society(_, _, _, All),
    \+ memberchk(reads_all, All),
    (   member(Name, Names), \+ memberchk(reads(Name), All)
    *-> read_by_nobody(Program, Link, Receiver, Name, Society, Warning)
    ;   Names \== [],
        \+ has_host(Program),
        findall(reads(Name), member(Name, Names), Wanted),
        unable(Program, Link, Society, Receiver, Wanted, Module),
        in_words(Names, or, Text),
        able_hint(Program, Society, Wanted, "read in", Hint),
        Warning = Link-warning('unread-message', ReceiverAt, "no agent that runs `~w` reads ~w"-[Module, Text], [Hint])
    ).
%   If no module has the goal at all, needs.pl says so.
warning(request(Receiver, values([text(Goal, _)])), Link, At, Program, Society,
        Link-warning('unknown-plan', At, "no agent that runs `~w` has a plan or goal `~w`"-[Module, Goal], [Hint])) :-
    Society = society(_, _, _, All),
    memberchk(serves(Goal), All),
    unable(Program, Link, Society, Receiver, [serves(Goal)], Module),
    able_hint(Program, Society, [serves(Goal)], "defined in", Hint).
warning(pursues(values([text(Goal, Place)])), Link, _, Program, Society,
        Link-warning('unknown-plan', At, Message, [Hint])) :-
    is_bot(Program),
    is_run(Program, Link),
    Society = society(_, _, _, All),
    memberchk(serves(Goal), All),
    module_name(Program, Link, Module),
    \+ is_able(Society, [serves(Goal)], Module),
    place_at(Place, _, At),
    Message = "no agent that runs `~w` has a plan or goal `~w`"-[Module, Goal],
    able_hint(Program, Society, [serves(Goal)], "another agent's, and needs a receiver: see", Hint).

known_module(Program, Name) :- module_name(Program, _, Name) ; module_nearby(Program, Name).

%   A test, or a module that the bot does not use, may be run in any company.
is_run(Program, Link) :- program_agents(Program, Agents), member(Agent, Agents), memberchk(Link, Agent), !.

%   A host can read any agent's beliefs.
has_host(Program) :- program_world(Program, unknown).

%   Outside a bot, the receiver may be a module that is not known, so it takes a known receiver or a likely typo.
read_by_nobody(Program, Link, Receiver, Name, Society, Maker-warning('unread-message', At, Message, Extras)) :-
    program_store(Program, Store),
    values(Store, cell(name(Name)), Makers),
    member(Made, Makers),
    Made = text(_, Place),
    place_at(Place, Maker, At),
    is_checked(Program, Maker),
    Message = "`~w` is sent, but no known module reads it"-[Name],
    Society = society(_, _, _, All),
    (   closest(Name, read_name(All), Right)
    ->  respelling(Made, Right, Extras)
    ;   \+ has_host(Program),
        ( is_bot(Program), is_run(Program, Link) -> true ; receivers(Program, Society, Receiver, _) ),
        Extras = [hint("a receiver handles it with `*On: ~w`, or reads `Belief:~w`"-[Name, Name])]
    ).

read_name(Abilities, Name) :- member(reads(Name), Abilities).

%   receivers(+Program, +Society, +Source, -Modules): every receiver is known to run one of these.
receivers(Program, society(Runners, _, _, _), Source, Modules) :-
    program_store(Program, Store),
    values(Store, Source, Values),
    of_kinds([list], Values, Lists),
    ord_subtract(Values, Lists, Single),
    values(Store, either([values(Single), items(values(Lists))]), Ids),
    exclude(==(null), Ids, Agents),
    Agents \== [],
    maplist(runs(Runners), Agents, Modules).

runs(Runners, agent(Module), Module) :- get_assoc(Module, Runners, _).

%   A command that sends several beliefs to several modules may well pair each with the right one.
unable(Program, Link, Society, Receiver, Wanted, Module) :-
    is_run(Program, Link),
    ( Part = Receiver ; Wanted = [_], term_of_sum(Receiver, Part) ),
    receivers(Program, Society, Part, Modules),
    \+ ( member(Able, Modules), is_able(Society, Wanted, Able) ),
    member(Module, Modules).

term_of_sum(sum(Left, Right), Term) :- member(Side, [Left, Right]), ( Term = Side ; term_of_sum(Side, Term) ).

is_able(society(Runners, ByLink, Everyone, _), Wanted, Module) :-
    (   Abilities = Everyone
    ;   get_assoc(Module, Runners, Agents), member(Agent, Agents), member(Link, Agent),
        get_assoc(Link, ByLink, Abilities)
    ),
    member(Ability, Wanted),
    memberchk(Ability, Abilities), !.

able_hint(Program, society(_, ByLink, _, _), Wanted, Verb, hint("it is ~w ~w"-[Verb, Text])) :-
    findall(Name,
            ( gen_assoc(Link, ByLink, Abilities), member(Ability, Wanted), memberchk(Ability, Abilities),
              module_name(Program, Link, Name) ),
            Listed),
    sort(Listed, Names),
    in_words(Names, and, Text).
