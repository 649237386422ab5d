:- encoding(utf8).
:- module(botalk_engine, []).

/** <module> Prolog's side of botalk/compiler/bridge/engine.py

Arguments and replies are strings. A reply starts with `=`, or with `!` when something went wrong.
This file is read from source at every start, so it is short and uses no library.
*/

:- dynamic rule_file/3, loaded/1, loading/1, scratch/1, complaint/1.
:- multifile user:prolog_load_file/2, user:message_hook/3.

% A second Prolog thread would make it unsafe for the host to fork.
:- set_prolog_gc_thread(false).

%!  register(+Format, +Name, +Text, -Reply)
%   Takes the text of a rule file, as source or as qlf with one character to a byte.
register(FormatText, NameText, Text, "=") :-
    atom_string(Format, FormatText),
    atom_string(Name, NameText),
    retractall(rule_file(Name, Format, _)),
    assertz(rule_file(Name, Format, Text)).

%!  load(+Rules, +Scratch, -Reply)
%   Loads a rule file and all that it uses. What has to be compiled is saved in the folder Scratch, unless "".
load(RulesText, Scratch, Reply) :-
    atom_string(Rules, RulesText),
    retractall(scratch(_)),
    (   Scratch \== "", catch(exists_directory(Scratch), _, fail)
    ->  assertz(scratch(Scratch))
    ;   true
    ),
    catch(load_rules(Rules, botalk_engine, [imports([])]), Error, complain(Rules, Error)),
    (   complaint(Complaint)
    ->  string_concat("!", Complaint, Reply)
    ;   Reply = "="
    ).

%!  ask(+Rules, +QueryText, -Reply)
%   The module of Rules defines answer/2 and imports write_json/1.
ask(RulesText, QueryText, Reply) :-
    atom_string(Rules, RulesText),
    module_of(Rules, Module),
    catch(( term_string(Query, QueryText, [double_quotes(string)]),
            Module:answer(Query, Answer),
            with_output_to(string(Reply), (write(=), Module:write_json(Answer)))
          ),
          Error,
          format(string(Reply), "!~W", [Error, [quoted(true), max_depth(12)]])).

user:prolog_load_file(Into:Path, Options) :-
    once(loading(Parent)),
    Path \= library(_),
    format(atom(Relative), "~w/../~w", [Parent, Path]),
    atomic_list_concat(Steps, /, Relative),
    normal_path(Steps, [], Name),
    load_rules(Name, Into, Options).

user:message_hook(Message, Kind, _) :-
    memberchk(Kind, [error, warning]),
    once(loading(Name)),
    complain(Name, Message).

complain(Name, Message) :-
    ( source_location(_, Line) -> true ; Line = 1 ),
    format(string(Text), "~w.pl:~w: ~q", [Name, Line, Message]),
    assertz(complaint(Text)).

normal_path([], Reversed, Name) :- joined(Reversed, Name).
normal_path([Step|Steps], Before, Name) :-
    (   Step == '..'
    ->  Before = [_|After]
    ;   After = [Step|Before]
    ),
    normal_path(Steps, After, Name).

joined([Name], Name) :- !.
joined([Last|Reversed], Name) :- joined(Reversed, Folder), atomic_list_concat([Folder, /, Last], Name).

load_rules(Name, Into, Options) :-
    (   loaded(Name)
    ->  true
    ;   assertz(loaded(Name)),
        setup_call_cleanup(asserta(loading(Name)), read_rules(Name), retract(loading(Name)))
    ),
    module_of(Name, Module),
    (   memberchk(imports(Imports), Options), is_list(Imports)
    ->  true
    ;   module_property(Module, exports(Imports))
    ),
    import_all(Imports, Module, Into).

import_all([], _, _).
import_all([Predicate|Predicates], Module, Into) :-
    Into:import(Module:Predicate),
    import_all(Predicates, Module, Into).

read_rules(Name) :-
    rule_file(Name, qlf, Code), !,
    read_rules(Name, Code, [format(qlf)]).
read_rules(Name) :-
    rule_file(Name, source, Text), !,
    (   scratch(Folder)
    ->  atomic_list_concat(Steps, /, Name),
        atomic_list_concat(Steps, '.', Flat),
        atomic_list_concat([Folder, /, Flat, '.qlf'], Compiled),
        Options = ['$qlf'(Compiled)]
    ;   Options = []
    ),
    read_rules(Name, Text, Options).
read_rules(Name) :-
    throw(error(existence_error(rule_file, Name), _)).

read_rules(Name, Text, Options) :-
    file_id(Name, Id),
    setup_call_cleanup(open_string(Text, Stream),
                       load_files(botalk_engine:Id, [stream(Stream), imports([]), silent(true), optimise(true)|Options]),
                       close(Stream)).

module_of(Name, Module) :-
    file_id(Name, Id),
    (   source_file_property(Id, module(Module))
    ->  true
    ;   throw(not_a_module(Name))
    ).

file_id(Name, Id) :- atomic_list_concat(['/botalk/', Name, '.pl'], Id).
