" The shape of each line; grammar/highlighting.txt has the examples. Names, and the labels that
" only their words or their place give away, come from the server's semantic tokens.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax sync maxlines=1
" So that \k is a letter of any script.
syntax iskeyword @

" A part that is looked for only where another names it as its `nextgroup`.
function! s:part(group, pattern, next) abort
  execute 'syntax match' a:group '"\v' .. a:pattern .. '" contained'
        \ empty(a:next) ? '' : 'nextgroup=' .. a:next
endfunction

let s:use_case = '%(use[ -]?case|anwendungsfall|caso de %(uso|utilização)'
      \ .. "|cas d['’]%(utilisation|usage)|caso d%(['’]|i )uso|用例)"
let s:work = '%(work|arbeitspaket|trabajo|travail|lavoro|trabalho|工作项)'
let s:project = '%(project|projekt|proyecto|projet|progetto|projec?to|项目)'
let s:plan = '%(%(plan %(for|für|para|pour)|piano per|plano para)\s@=|计划针对)'
let s:glossary = '%(glossary|glossar|glosario|glossaire|gloss[aá]rio|术语表|词汇表)'
let s:step_word = '%(steps?|schritt%(en?)?|punkt|pasos?|punto|[éÉe]tapes?|point|pass%(os?|i)|etapa'
      \ .. '|item|步骤|第)'
let s:branch = 'alternat%(iv)?e|exception%(al)?|error'
let s:flow = '%(flow|scenario|course|path)'
" The usual English labels, which need no colon.
let s:section = '\u@=%(%(pre|post)-?conditions?|%(primary |secondary )?actors?|%(brief )?description'
      \ .. '|alternatives|exceptions|extensions'
      \ .. '|%(main|basic|normal|' .. s:branch .. ') %(success )?' .. s:flow .. 's?%( of events)?)'

let s:colon = '\**\s*[:：]'
let s:no_sentence = '\s+[[:lower:]]@!\S'
let s:number = '\d+%(\.\d+)*[.)]?\s+\**'
let s:tag = '\s*#?%(uc )?[a-z._/-]*\d[a-z0-9._/-]*[a-z0-9._/-]@!'
" Without a colon a header needs an id, and no sentence may go on: "Use case UC-4 is started".
let s:after_use_case = '%(%(' .. s:tag .. ')?' .. s:colon
      \ .. '|' .. s:tag .. '%(\.@1<!\**\s*$|' .. s:no_sentence .. '))'
" 3, 2a1, 2-4a, *a, E1, 2.0.E1, a and ii, but not 10:30, e.g. or 3D.
let s:step = '%([23]D\s)@!%(%(\d+%([-–]\d+%(\.?\l)@=)?|\*\a|%(\u{2,4}|\a\l{,2})[-._]?\d+)'
      \ .. "%(%(\\.?\\d+|%(\\.\\u \\l)@![.-]?\\a[a-zà-ÿ'’]@!)*)@>|%([ivx]{2,4}|\\a)[.)]@=)"
let s:closer = '\**%(\.%(\d|\a\.)@!|:\d@!|[)\]、．：）】]|' .. s:no_sentence .. ')'
let s:control = '%(%(the )?use case %(ends|terminates)|%(%(the )?use case )?'
      \ .. '%(resumes?|continues?|returns?|go%(es)? back) %(at|to|from|with) step \d[[:alnum:].]{-})'
let s:word = "%(\\k|[0-9()'’/&-])"

" Where two rules match at one place, the later one wins. A group that ends in Gap has no colour.
call s:part('reqHeadingLabel', '\k.{-}\ze[ \t*#:]*$', '')
call s:part('reqLabel', '\k' .. s:word .. '*%( ' .. s:word .. '+){,4}\ze\**\s*%(:%(//|%(\d:)@2<=\d)@!|：)', 'reqValueGap')
call s:part('reqValueGap', '[ \t*:：]+', 'reqAmount')
call s:part('reqAmount', '\d[0-9.,-]*%(\s*%(\%|\k+))?\ze\s*$', '')

call s:part('reqStep', s:step .. '\ze' .. s:closer, '')
call s:part('reqOpenerGap', '[(\[（【]', 'reqStep')
call s:part('reqSection', s:section .. '\ze%(' .. s:colon .. '|\**%(\t|\s+[–—-]\s|\s*$))', 'reqValueGap')
call s:part('reqBranchLabel', '%(' .. s:branch .. ') ' .. s:flow .. '\ze %(\u?\d+\l?|\u)\**\s*%([:：–—-]|$)', 'reqTagGap,reqTag')
" "Step 3 fails" only speaks of a step.
call s:part('reqStepWord', s:step_word .. '\ze\s*#?\d+%(\.\d+|\l\d*)*%(\w|\.\d|[ ,]+[[:lower:]]|[次个天页])@!', 'reqTagGap,reqTag')
call s:part('reqTagGap', '[ \t#]+', 'reqTag')
call s:part('reqTag', '\u?\d+%(\.\d+|\l\d*)*|\u', '')

call s:part('reqUseCase', s:use_case .. '\ze' .. s:after_use_case, 'reqIdGap,reqId')
call s:part('reqBlock', s:work .. '\ze%(' .. s:tag .. ')?' .. s:colon, 'reqIdGap')
call s:part('reqBlock', s:project .. '\ze\s*[:：]|' .. s:glossary .. '\ze\s*%([:：]|$)', 'reqTitleGap')
call s:part('reqHeaderPart', 'use case %(id|number|name|title)\ze' .. s:colon, 'reqIdGap')
call s:part('reqBareId', '\C%(UC|CU)-?\d%([0-9.]*)@>\ze%(\s*[:：]|' .. s:no_sentence .. ')', 'reqTitleGap')
let s:planned = '%(%(uc )?[a-z._/-]*\d[a-z0-9._/-]*%(\s*[:：])@=|\S.{-}%(\s*[:：]\s*$)@=)'
call s:part('reqPlanned', s:planned, '')
call s:part('reqPlannedGap', '\s+', 'reqPlanned')
call s:part('reqTitle', '[^ \t*].{-}\ze[ \t*]*$', '')
call s:part('reqTitleGap', '[ \t*:：.,|–—-]+', 'reqTitle')
" An id is one word with a digit in it, but 2FA is none.
call s:part('reqId', '%(\d+\u)@!%(uc )?%([a-z._/-]*\d[a-z0-9]*)+%([a-z._/-]*%(\s*[:：])@=)?', 'reqTitleGap')
call s:part('reqIdGap', '[ \t*:：#]+', 'reqId,reqTitle')
" After a number a label must stand alone, or it is a step.
call s:part('reqNumberGap', s:number .. '\ze%(' .. s:use_case .. s:after_use_case .. '|' .. s:section .. '[ \t*:]*$)', 'reqUseCase,reqSection')

syntax cluster reqItem contains=reqStep,reqOpenerGap,reqStepWord,reqSection
syntax cluster reqCaption contains=@reqItem,reqLabel,reqBranchLabel,reqUseCase
syntax cluster reqLine contains=@reqCaption,reqBlock,reqHeaderPart,reqBareId,reqNumberGap,reqBullet,reqComment

execute 'syntax match reqControl "\v%(^\s*|[.):*•0-9-] )@80<=' .. s:control .. '\ze\.?\s*$"'
syntax match reqUnfinished /\v\C<%(TBD|TODO)>/
syntax match reqComment "//.*" contained contains=reqUnfinished,@Spell
call s:part('reqBullet', '%([-=]\>|[-*+–—])\ze%(\s|\k\k)|\Co\ze\t|[•·‣→↓⇒✓➢➤■-◿\uf020-\uf0ff]', 'reqBulletGap,@reqItem')
call s:part('reqBulletGap', '\s+%(\*\*)?', '@reqItem')
syntax match reqIndentGap /\v^\s*%(\*\*)?/ nextgroup=@reqLine
execute 'syntax match reqPlan "\v^' .. s:plan .. '\ze\s*' .. s:planned .. '" nextgroup=reqPlannedGap,reqPlanned'
execute 'syntax match reqHeadingGap "\v^\s*#{1,6}%(\s|\k|\*)@=\s*\**%(' .. s:number .. ')?" nextgroup=@reqCaption,reqHeadingLabel'

highlight default link reqLabel Identifier
highlight default link reqSection reqLabel
highlight default link reqBranchLabel reqLabel
highlight default link reqHeadingLabel reqLabel
highlight default link reqHeaderPart reqLabel
highlight default link reqAmount Number
highlight default link reqBullet Special
highlight default link reqStep Special
highlight default link reqTag reqStep
highlight default link reqControl Statement
highlight default link reqBlock Keyword
highlight default link reqUseCase reqBlock
highlight default link reqStepWord reqBlock
highlight default link reqPlan reqBlock
highlight default link reqPlanned reqTitle
highlight default link reqId Function
highlight default link reqBareId reqId
highlight default link reqTitle Title
highlight default link reqUnfinished Todo
highlight default link reqComment Comment
highlight default link reqEstimate DiagnosticInfo

" Neovim's default colours leave the tokens for actors, entities and fields hard to tell from prose.
highlight default link @lsp.type.class.req Identifier
highlight default link @lsp.type.variable.req String
highlight default link @lsp.type.property.req String

let b:current_syntax = 'req'
