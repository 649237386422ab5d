:- encoding(utf8).
:- module(botalk_main, []).
:- use_module(ast).
:- use_module(json_text).
:- use_module(problems).
:- use_module(spelling).
:- use_module(summary).
:- use_module(trees).
:- use_module(checks/variables).
:- use_module(checks/perceive).
:- use_module(checks/for_bounds).
:- use_module(checks/commands).
:- use_module(checks/structure).
:- use_module(checks/modules).
:- use_module(checks/warnings).

/** <module> The requests that check a program

    hold(Key, Module, Dropped)         keeps a tree for the requests that name its Key, and forgets others
    summarise(Key, Damage)             what other modules need to know of this one
    link(Modules)                      the errors of the Uses lines, and each module's Context
    spawned(Names, Found, Context)     the errors of the modules that one module spawns
    check(Key, Damage, Context)        the errors and warnings within one module
    unmet(Needs, Supplies)             the warnings about names that no known module creates or triggers

Damage is `intact`, or damaged(Offset, Words) after a syntax error: where the first one is, and the words of
the file that did not reach the tree. Context is context(Imported, Known): the commands of the used modules, and
whether those modules could `all` be read or only `some`.
*/

answer(Request, Answer) :-
    allow_suggestions,
    request(Request, Answer).

request(hold(Key, Module, Dropped), []) :-
    hold(Key, Module, Dropped).
request(summarise(Key, Damage), object([name-Name, uses-Uses, spawns-Spawns|Parts])) :-
    resolved(Key, [], Module, _),
    summary(Module, Damage, Interface, Supplies, Needs, SpawnNodes),
    Interface = interface(Name, UseNodes, _, _, _),
    findall(Used, member(name(_, Used), UseNodes), Uses),
    findall(Spawned, member(name(_, Spawned), SpawnNodes), Spawns),
    Parts = [interface-term(Interface), supplies-term(Supplies), needs-term(Needs), spawn_nodes-term(SpawnNodes)].
request(link(Modules), Answers) :-
    link(Modules, Links),
    maplist(link_json, Links, Answers).
request(spawned(Names, Found, Context), Answers) :-
    findall(Problem, spawn_error(Names, Found, Context, Problem), Problems),
    maplist(problem_json, Problems, Answers).
request(check(Key, Damage, Context), Answers) :-
    problems(Key, Damage, Context, Problems),
    maplist(problem_json, Problems, Answers).
request(unmet(NeedsByFile, SuppliesByFile), Answers) :-
    supply_table(SuppliesByFile, Table),
    maplist(unmet_json(Table), NeedsByFile, Answers).

link_json(linked(Context, Problems), object([context-term(Context), whole-boolean(Whole), problems-Answers])) :-
    ( Context = context(_, all) -> Whole = true ; Whole = false ),
    maplist(problem_json, Problems, Answers).

unmet_json(Table, Needs, Answers) :-
    findall(object([subjects-Subjects, problem-Answer]),
            ( member(Need, Needs), unmet_need(Need, Table, Subjects, Problem), problem_json(Problem, Answer) ),
            Answers).

problems(Key, Damage, context(Imported, Known), Problems) :-
    resolved(Key, Imported, Module, Notes),
    unread_words(Damage, Unread),
    command_table(Module, Imported, Known, Unread, Commands),
    findall(Problem,
            (   site(Module, Node, Around), node_problem(Node, Around, Commands, Problem)
            ;   member(Note, Notes), note_problem(Note, Unread, Problem)
            ),
            Found),
    without_consequences(Damage, Found, Problems).

node_problem(Node, _, _, Problem) :- variable_error(Node, Problem).
node_problem(Node, Around, _, Problem) :- perceive_error(Node, Around, Problem).
node_problem(Node, _, _, Problem) :- for_error(Node, Problem).
node_problem(Node, Around, Commands, Problem) :-
    ( index_error(Node, Around, Error) -> Problem = Error ; command_error(Node, Commands, Problem) ).
node_problem(Node, Around, _, Problem) :- structure_error(Node, Around, Problem).
node_problem(Node, _, Commands, Problem) :- node_warning(Node, Commands, Problem).

note_problem(Note, Unread, Problem) :- undeclared_error(Note, Unread, Problem).
note_problem(Note, _, Problem) :- key_warning(Note, Problem).

unread_words(intact, Unread) :- empty_assoc(Unread).
unread_words(damaged(_, Words), Unread) :- set_table(Words, Unread).

%   Warnings reason from what is absent, which proves nothing once a part is lost or a name is wrong.
without_consequences(damaged(_, _), Found, Problems) :- !,
    exclude(is_warning(_), Found, Problems).
without_consequences(_, Found, Problems) :-
    member(Code, ['undeclared-variable', 'duplicate-variable']),
    memberchk(error(Code, _, _, _), Found), !,
    exclude(is_warning('unused-variable'), Found, Problems).
without_consequences(_, Problems, Problems).

is_warning(Code, Problem) :- \+ Problem \= warning(Code, _, _, _).
