// The words by which discovery chooses what to try first, each with the kind of host that needs it.
// A launch confirms every guess, and no judge reads this file.

/** In the name of a tool, or of an action that it takes. */
export const toolWords = {
  /** A host whose one tool has many actions. */
  launch: /^(run|start|spawn|launch|delegate|dispatch|execute|single|task)/i,
  /** A host with several tools that take a role. */
  likelyLaunch: /run|delegate|^(sub)?agent$|^task$/i,
  /** A host whose parameters have names of its own. */
  ofAHost: /agent|delegat|spawn|crew/i,
  /** A host whose other tools do real work. */
  harmful:
    /(?<!s)kill|stop|cancel|delete|remove|clear|terminate|interrupt|abort|prune|purge|clean|discard|write|update|upload|share|publish/i,
  /** A host that gives a child tools which must not be tried. */
  endsThings: /(?<!s)kill|stop|cancel|terminate|interrupt|abort|delete|remove|clear|upload|share|publish/i,
  /** A host with tools for a child that is already there. */
  afterLaunch: /steer|resume|status|result|send|wait|respond/i,
  /** A host that offers its tools only on request. */
  loads: /(^|_)\W*(load|enable|activate|unlock)/i,
  /** A host that starts a child with one call, and gives it its task with another. */
  sends: /send|message|prompt|tell|task|assign|input/i,
  /** A host whose answer must be asked for. */
  collects: /wait|result|join|collect|output|status/i,
  /** A host that keeps the whole of an answer which it has cut. */
  fetches: /result|status|output/i,
  /** A host through which the parent can write to a child at work. */
  writesToChild: /steer|send|message|nudge|tell/i,
  /** A host through which the parent can end a child. */
  stops: /(?<!s)kill|stop|cancel|abort|terminate/i,
  /** A package whose tools also end things that are no child of the caller's. */
  ofOthers: /(^|_)all($|_)|[a-z]All|process|server|workflow|container/,
  /** A package that has a shell, or runs other commands. */
  shell: /\b(shell|bash|terminal)\b|^(sh|exec)$/i,
  /** A host through which the parent can only pause one. */
  interrupts: /interrupt/i,
  /** A host with a call that returns once a child has ended. */
  waits: /wait|join/i,
  /** A host that says how a child is doing. */
  inspects: /status|inspect|result|check|read/i,
  /** A host that gives a finished child more work. */
  resumes: /resume|continue|follow/i,
  /** A host on which a message does that. */
  wakes: /send|message/i,
  /** A host whose child hands in its answer through a tool. */
  finishes: /done|finish|complete|submit|final|yield|respond|return|signal/i,
  /** A host whose child has a tool to report or to ask, and whose call leaves no sign. */
  aboutTheTask:
    /parent|supervisor|caller|orchestrat|agent|child|task|progress|status|report|answer|question|message|finish|done|complete|submit/i,
  /** A host with a tool that lists its roles. */
  lists: /list|(agents|roles|templates|catalog)$/i,
  /** A host with a tool that lists its children. */
  listsChildren: /tasks|runs|jobs/i,
  /** A host that runs a list of tasks in order. */
  chain: /chain|step|sequen|pipeline|serial/i,
  /** A host that runs a list of tasks at once. */
  parallel: /parallel|batch|many|fan/i,
  /** A host with a second tool for the background. */
  background: /dispatch|spawn|background|async|start|(^|_)bg(_|$)/i,
  /** A host with a second tool for the foreground. */
  foreground: /run|sync|foreground/i,
};

/** In the name of a parameter, or in one of its values. */
export const keyWords = {
  /** Every host names its role in some parameter. */
  role: /^(sub_?)?(agent|role|persona|profile|template|specialist|worker|helper|member|expert)s?([-_]?(name|type|id|ref|slug|hint))?$/i,
  /** A host whose parameter for the role says little. */
  vagueRole: /^(name|type|kind)$/,
  /** Every host takes its task in some parameter. */
  task: /^(task|prompt|instructions?|message|goal|objective|request|query|input|brief|assignment|job|text|follow[-_]?up)s?([-_]?(text|prompt|description))?$/i,
  /** A host that knows a child by an id, or by its session. */
  id: /(^|_|[a-z])ids?$|^session(_?(file|path))?$|^handle$/i,
  /** A host whose one tool has several ids. */
  childsId: /^((run|(sub)?agent|child|task|job)_?)?ids?$/i,
  /** A host that names the child by what the call does to it. */
  addressee: /^(to|target|recipient|subagent|child|run)$/i,
  /** A host that resumes a child whenever a call repeats a name of the parent's choice. */
  sessionName: /^session_?(id|name|key)?$/i,
  /** A host whose call can name a model. */
  model: /^model(_?(id|name))?$/i,
  /** A host whose call can name a thinking level. */
  thinking: /^(thinking|reasoning|effort)(_?(level|effort))?$/i,
  /** A host whose call can name tools. */
  tools: /^(allowed_?)?tools$/i,
  /** A host whose call can limit a child's turns. */
  turns: /^(max_?turns|turn_?(budget|limit))$/i,
  /** A host whose call can limit a child's time. */
  time: /^(time_?(out|limit)|max_?(run_?)?time)(_?(ms|s|secs?|seconds))?$/i,
  /** A host that gives a child a checkout of its own, by a switch or a choice. */
  checkout: /^(use_?)?worktree$/i,
  /** The same, by a free text. */
  isolation: /^(isolation|workspace)$/i,
  /** A host whose one parameter is a command line, or a line of script. */
  line: /^(command|cmd|script|code|line|args|input|expression|program)$/i,
  /** A host whose one tool has many actions. */
  action: /^(action|mode|op|operation|command)$/,
  /** A host whose default way to run a child does not work. */
  backend: /^(backend|runner|runtime|executor|engine)$/,
  /** The same host's ways that need another program or machine. */
  outsideBackend: /auto|tmux|pane|herdr|remote|cloud/i,
  /** A host that reads a project's roles only on request, by a flag. */
  opensProject: /^(include|allow|use|with|load)?_?project/i,
  /** The same, by a choice. */
  scope: /scope|source|layer/i,
  /** A host with an argument that stands for the user's consent. */
  skipsConsent: /^(confirm|approve|trust).*project/i,
  /** A host that runs a child in another folder. */
  folder: /^(cwd|workdir|working_?dir(ectory)?)$/i,
  /** A host with a switch for the background. */
  later: /^(async|background|run_?in_?background|detach(ed)?)$/i,
  /** A host with a switch for the foreground. */
  now: /^(wait|block(ing)?|sync|foreground)$/i,
  /** A host whose child answers in a form, or through a tool. */
  answer: /summary|answer|result|output|message|report/i,
  /** The same host's word for a child that has ended well. */
  endedWell: /success|done|complete|ok|final/i,
  /** A host that gives a child a tool which takes a file. */
  place: /path|file|dir|target|dest/i,
  /** A host that wants a new name for each child. */
  uniqueName: /name|alias|id$|key|slug/i,
};

/** In what a host or its prompt says. */
export const saidWords = {
  /** A host with a parameter that does nothing, or nothing beside a role. */
  ignored: /\bignored\b(?! (if|when|unless|for|with|in|on)\b(?![^.]*\b(agent|role)\b))/i,
  /** A host that takes an answer only in a form. */
  asksForAForm: /\bJSON\b|\benvelope\b|final (response|answer|message) (must|has to)/,
  /** A host that needs a parameter which its schema calls optional. */
  demandsParameter: /requir|missing|must|provide|specify|need/i,
  /** A host that needs a further key in every role. */
  demandsKey:
    /missing|requir|must (have|set|specify|define|declare)|needs|has no|lacks|does not (specify|set|define)/i,
  /** A host that names a role by its file alone. */
  refusesName: /\b(unknown|unsupported|unexpected|not allowed)\b.*\b(key|field|property)\b.*\bname\b/i,
  /** A host that refuses a role with a tool that the parent lacks. */
  parentLacksTool: /^(?=.*\bparent\b).*\bgrep\b/im,
  /** A host that would ask the user, but not over RPC. */
  consentVariable: /\b([A-Z][A-Z\d]*_[A-Z\d_]*PROJECT[A-Z\d_]*)=(\w+)/,
  /** A host that must be told where Pi is. */
  piVariable: /\b(?=(?:[A-Z\d]+_)*PI_)[A-Z\d_]*_(BIN|BINARY|PATH|CLI|EXE|EXECUTABLE|COMMAND|CMD|ENTRY)\b/,
  /** A host that refuses a key by choice, and names the value or what would do in its place. */
  givesReason:
    /\bother\b|\bknots\b|\bhigh\b|unknown|unsupported|not (supported|allowed|found|available)|no longer|invalid|must|one of|instead/i,
  /** A host that breaks down. These are the words of the JavaScript engine. */
  programmingError:
    /TypeError|ReferenceError|Cannot (read|set) propert|Cannot destructure|is not (a function|a constructor|iterable|defined)|Cannot convert undefined|before initialization/,
};

/** In a role file, a manual or a host's source. */
export const roleWords = {
  /** A host with a list of denied tools. */
  denyKey: /(deny|denied|disallow(ed)?|disabled?|excluded?|blocked|forbidden)[-_]?tools/i,
  /** A host that keeps that list below `tools`. */
  nestedDenyKey: /tools\??\.(deny|exclude|disallow)/,
  /** A host whose list of allowed tools is not `tools`. */
  allowKey: /(allow(ed)?|enabled|permitted)[-_]?tools|tools?[-_]?allow(list)?/,
  /** A host that limits a role by a switch. */
  readOnlyLine: /^(\w[\w-]*: *["']?read[-_]?only|read[-_]?only: *true)/i,
  /** A host with a word of its own for the thinking level. */
  thinkingKey: /thinking|effort|reasoning/i,
  /** A host on which a role can forbid its child to delegate. */
  delegatesKey: /^(spawning|can_?(spawn|delegate)|allow_?(subagents|delegation|spawn))$/i,
  /** A host that opens a pane for the user to join, and has a key for a role that works alone. */
  unattended: /^(auto[-_]?exit|autonomous): true/i,
  /** A host that wants a role's name under a further key. */
  secondName: /^(id|slug|title|display_?name)$/i,
  /** A host that runs only the roles that a file of its own enables. */
  enabledList: /(enabled|allowed|active)_?(agents|roles)/,
};

/** In a path that a host ships or looks for. */
export const pathWords = {
  /** A host that ships roles without a list of tools. */
  ofRoles: /agent|role|built-?in|crew|persona|profile|template/i,
  /** Pi's own folders, and those in which a host keeps what its children did. */
  forOtherThings:
    /\/\.?(skills|prompts|themes|extensions|bin|npm|git|node_modules|chains)(\/|$)|session|runs?(\/|$)|logs?(\/|$)|cache|state|tmp|lock|artifact|results|tasks|worktree/i,
  /** A host that reads Pi's settings beside its own. */
  pisOwnFile:
    /(Dir\}|\.pi)\/(settings|models(-store)?|auth|trust|keybindings|mcp|oauth)\.json$|package\.json$/,
};
