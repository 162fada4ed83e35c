// What sort of answer a question wants, by its wording.

const IN_GENERAL =
  /analy[sz]|wrong|problem|issue|slow|perf|overview|summar|happen|bottleneck|optimi[sz]|compar|differ|regress|worse|分析|问题|慢|性能|总结|对比|比较/i;
const FOR_A_FACT =
  /^\W*(what|which|who|when|tt[if]d|time to|how (long|many|much)|(is|was) (this|it|that) an? (cold|warm|hot))\b|多少|多久|多长|哪|(?<!为)什么/i;
const FOR_A_VERDICT = /wrong|problem|issue|slow|caus|fix|问题|慢|原因/i;
const FOR_A_CHANGE =
  /\b(than|compared? (to|with)|against) (before|(in |on )?(the |my |our )?(previous|last|old|earlier))|\bregress|\b(got|gotten|did( \w+){1,3} (get|become)) (any )?(slower|faster|worse|better)|比(之前|以前|上个|上一|旧)/i;
const YES_OR_NO =
  /(^|[.?!,] )\W*(is|are|was|were|did|does|do|has|have|can)\b|\bany(thing)?\b|有没有|是否|是不是|吗/i;
const A_FAULT =
  /jank|drop|miss|leak|throttl|overheat|\banr|hang|freez|froze|kill|conten|deadlock|stall|churn|grow|pressure|low on|卡|[掉丢]帧|泄[漏露]|降频|过热|无响应|被杀|竞争/i;
const FOLLOWS_UP = /\b(why|more|detail|deeper|explain|fix|worst|cause|it|that)\b|为什么|原因|详细|怎么/i;

export const asksInGeneral = (query: string): boolean => IN_GENERAL.test(query);
export const asksForAFact = (query: string): boolean => FOR_A_FACT.test(query) && !FOR_A_VERDICT.test(query);
export const asksForAChange = (query: string): boolean => FOR_A_CHANGE.test(query);
export const followsUp = (query: string): boolean => FOLLOWS_UP.test(query);
export const asksYesOrNo = (query: string): boolean => YES_OR_NO.test(query);
/** An all-clear answers "is it leaking?", and not "does the baseline profile apply?" */
export const asksIfAtFault = (query: string): boolean => YES_OR_NO.test(query) && A_FAULT.test(query);
