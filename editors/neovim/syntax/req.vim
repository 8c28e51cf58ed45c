" The shape of each line. Names and other languages' words come from the server's semantic tokens.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax sync maxlines=1

" Where two rules match at one place, the later one wins.
syntax match reqLabel /\v^\s*[[:lower:][:upper:]][^[:space:]:：,.]*%( [^[:space:]:：,.]+){0,4}\s*%(:%(\/\/)@!|：)/ nextgroup=reqAmount skipwhite
syntax match reqAmount /\v\d[0-9.,-]*%(\s*%(\%|\a+))?\ze\s*$/ contained
syntax match reqBullet /\v^\s*%([-*+–]\ze\s|[•◦▪●·])/
syntax match reqStep /\v^\s*%(\d+%([-–]\d+)?|\*\a|\a{1,4}-?\d+)%(%(\.?%(\d+|\a\a@!))*)@>%([.:]\d@!|[)、．：）]|\ze\s+\u)/
syntax match reqControl /\v%(^\s*|[.)] )@80<=%(%(the )?use case %(ends|terminates)|%(%(the )?use case )?%(resumes?|continues?|returns?|go%(es)? back) %(at|to|from|with) step \d[[:alnum:].]{-})\ze\.?\s*$/
syntax match reqBlock /\v^\s*%(use[ -]?case|work|project|glossary)\s*[:：]/ nextgroup=reqTitle skipwhite
syntax match reqBlock /\v^\s*%(use[ -]?case|work)\ze\s+%(uc )?[^[:space:]:：]*\d[^[:space:]:：]*\s*[:：]/ nextgroup=reqId skipwhite
syntax match reqId /\v[^[:space:]:：][^:：]*[:：]/ contained nextgroup=reqTitle skipwhite
syntax match reqTitle /\S.*/ contained
syntax match reqUnfinished /\v\C<%(TBD|TODO)>/
syntax match reqComment /\v^\s*\/\/.*/ contains=reqUnfinished,@Spell

highlight default link reqLabel Identifier
highlight default link reqAmount Number
highlight default link reqBullet Special
highlight default link reqStep Special
highlight default link reqControl Statement
highlight default link reqBlock Keyword
highlight default link reqId Function
highlight default link reqTitle Title
highlight default link reqUnfinished Todo
highlight default link reqComment Comment
highlight default link reqEstimate DiagnosticInfo

" Neovim's default colours leave the tokens for actors, entities and fields hard to tell from prose.
highlight default link @lsp.type.class.req Identifier
highlight default link @lsp.type.variable.req String
highlight default link @lsp.type.property.req String

let b:current_syntax = 'req'
