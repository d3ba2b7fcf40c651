struct Od{Ba:Oc,Va:array<Xv>}

const Ao=16384u/32u;

var<workgroup> Je:array<atomic<u32>,Ao>;

var<workgroup> Oh:array<atomic<u32>,Ao>;

var<workgroup> Za:array<u32,2u*256u>;

var<workgroup> Oa:atomic<u32>;

fn Mz(A:vec2<u32>,B:bool,C:bool){let D=A.x&65535u;let E=select(A.x >> 16u,A.y&65535u,C)- D;if B&(E!=0u){let F=atomicAdd(&Oa,(E << 16u)| 1u);Za[F&65535u]=(F&4294901760u)| D;}}

fn FK(A:u32,B:u32)-> u32{let C=Xc(5u)+ u32((B >> 25u)== 1u);return Tu(A,B&Zb(25u),C,Xc(7u));}

fn LF(A:u32,B:u32)-> u32{var C=0u;for(var D=B;D > 1u;D-=D/2u){C+=select(0u,D/2u,(Za[C+D/2u]>> 16u)<= A);}return(Za[C]& 65535u)+ A -(Za[C]>> 16u);}

fn Gu(A:u32,B:u32)-> vec2<u32>{return vec2(L[A+B],L[A+256u+B]);}

fn AI(A:u32,B:u32,C:u32)-> vec2<u32>{var D=vec2(0u);for(var E=0u;E < select(0u,8u,(B >> 8u)== 0u);E++){let F=Gu(A+1024u+E*Ao,C);D=select(D|F,D&F,T(B,1u << E));}return D;}

fn Av(A:u32,B:bool){if A < 16384u{atomicAnd(&Je[A/32u],~(u32(!B)<<(A%32u)));atomicOr(&Je[A/32u],u32(B)<<(A%32u));}}

fn HL(A:Ei,B:u32,C:u32,D:u32){let E=atomicLoad(&Oa);let F=E >> 16u;let G=F+select(0u,A.EC,Xc(7u)== 0u);for(var H=D;H < G;H+=256u){var I:u32;var J:Sl;if H < F{let at=B+5640u+2u*LF(H,E&65535u);let M=L[at]/ 16384u;I=L[at]% 16384u;J=Sl(M/64u,L[at+1u],M%64u,A.Dl+C+I);}else{let O=L[A.FC+H - F];I=O - C;J=PB(A,O,0u);Av(I,false);}let R=QC(A.Fg,Qv(),J).Z;if(I < 16384u)&(R!=0u){atomicOr(&Je[I/32u],1u <<(I%32u));if R==19u{atomicOr(&Oh[I/32u],1u <<(I%32u));}}}}

fn XB(A:Xv,B:u32,C:u32){let Jg=B*Ao+C;K[A.Je+Jg]= atomicLoad(&Je[C]);K[A.Oh+Jg]= atomicLoad(&Oh[C]);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){const Rr=32u;let C=U.Va[A.y];let D=C.Yr;let Wb=Td();let X=Af(D.Ca);let E=D.Qh+A.x*38408u;let F=E+5120u+B;let G=vec2(L[F],L[F+1u]);let H=vec2(L[F+256u],L[F+257u]);let I=Gu(E+512u,B);if B==0u{atomicExchange(&Oa,0u);if A.x==0u{WK(C.Ov,Pw(C.Je,C.Oh,D.Bm));K[C.DI+72u]= C.Ov;}}let J=select(4294967295u,C.Ov+3u,(A.x==0u)&(D.Yc==0u));Cy(D,X,Mm(D.Ca,X,D.Wa,D.Yc),J,Wb,B);let M=A.x*16384u;let Z=Xc(4u);let O=Xc(2u)!= 0u;let R=T(L[D.Fg+Z],512u);let Q=L[D.Fg+Z+1u];let Ja=Go(D.Fg,Z,B);let Ka=Go(D.Fg,Z,Rr);var Xf=vec2(4294967295u);if !O{Mz(H,Go(D.Fg,FK(D.Fg,Ka),B)!= 0u,Q==0u);Mz(G,Ja!=0u,Q==0u);Xf=vec2(0u);if Q!=0u{Xf=I&~AI(E,Q - min(Q,Xc(5u)),B);}if R&(D.RG!=0u){Xf|=Gu(E+0u,B);}}atomicExchange(&Je[B],Xf.x);atomicExchange(&Je[256u+B],Xf.y);atomicExchange(&Oh[B],0u);atomicExchange(&Oh[256u+B],0u);workgroupBarrier();if !O{HL(D,E,M,B);}workgroupBarrier();let Tb=X.Ab.Pj;if !Wb&(B <= Tb.P){let Ub=Zr();if(B==0u)&(Ub!=4294967295u){Av(Ub - M,!Dp(Tb,Ub)| R);}for(var Ob=B;Ob < Tb.P;Ob+=256u){Av(L[Tb.S+Ob]- M,R&!O);}}workgroupBarrier();XB(C,A.x,B);if 2u*A.x+1u < U.Ba.Ib{XB(C,A.x,256u+B);}}



















































struct Ei{Da:u32,Ca:u32,Wa:u32,Yc:u32,RG:u32,Fg:u32,Qh:u32,Dl:u32,Bm:u32,FC:u32,EC:u32}

struct Xv{Yr:Ei,Je:u32,Oh:u32,Ov:u32,DI:u32}

















struct Pw{Je:u32,Oh:u32,Bm:u32}

fn WK(A:u32,B:Pw){K[A+0u]= B.Je;K[A+1u]= B.Oh;K[A+2u]= B.Bm;}

var<workgroup> Ac:array<atomic<u32>,2>;





fn Zr()-> u32{return atomicLoad(&Ac[0]);}

fn PB(A:Ei,B:u32,C:u32)-> Sl{let D=A.Dl+B;let E=vec2(L[D],L[D+1u]);let F=E&vec2(~2147483648u);var G=Sl(F.y - F.x,Jo(F.x),0u,D);if(G.Ph==538976288u)|(G.Ph==538976288u - 32u+10u){G.Ih=4u;while((G.Ih < G.V)&(Jo(F.x+G.Ih)== 538976288u)){G.Ih+=4u;}G.Ih=min(G.Ih,G.V);}if T(E.x,2147483648u){let H=Dp(Pb(A.FC,A.EC),B);G.V=select(0u,G.V,H&(C==0u));}return G;}

struct Zn{Un:u32,V:u32,Tp:u32}

fn FI(A:Ge,B:Cb,C:u32,D:bool)-> Zn{var E=Zn(4294967295u,0u,4294967295u);let F=Ye(B)- C;for(var G=0u;G < select(min(A.P,1u),A.P,D);G++){let Ra=Hn(A,G);var H=true;for(var I=0u;H&(I < min(Ra.P,F));I++){H=Mg(B,C+I)== L[Ra.S+I];}if H&(Ra.P > F){E.Tp=L[Ra.S+F];}else if H&(E.Un==4294967295u){E=Zn(G,Ra.P,E.Tp);}}return E;}

fn HJ(A:Ei,B:Ge,C:Cb,D:bool){let E=Ye(C);var F=Xc(1u);var G=Xc(2u)!= 0u;var H=Xc(3u)!= 0u;var I=Zr();var J=true;for(var M=0u;J&(M < 2048u);M+=8u){var O=Zn(4294967295u,0u,4294967295u);if T(A.Da,33554432u){O=FI(B,C,F,G);I=select(I,O.Tp,!D&!G&!H&(I==4294967295u));}J=(F < E)& !(D&(O.Tp!=4294967295u));if J{G=select(O.Un==0u,G,O.Un==4294967295u);if !G&(O.Un > 1u){let S=Qv();let R=PB(A,Mg(C,F),S.Ga);DA(QC(A.Fg,S,R));H|=R.V!=0u;M+=R.V;}F+=select(1u,O.V,O.Un <= 1u);}}atomicExchange(&Qb[1u],F);atomicExchange(&Qb[2u],u32(G));atomicExchange(&Qb[3u],u32(H));atomicExchange(&Ac[0],I);atomicExchange(&Ac[1],u32(J));}

fn TH(A:Ei,B:Db,C:bool,D:u32){let E=A.Bm+Gd*138u;let F=vec4(L[E.x],L[E.y],L[E.z],L[E.w]);let G=Tm(select(vec4(0u),F,F <= vec4(B.Eu)));var H=false;if T(A.Da,33554432u){if Mc(G==0u,D){var I=B;I.Fe=Uc();H=Om(Ss(I,Cb(A.Ca,B.Qa.Ic,0u,Na),D));}}if D < 138u{var J=select(select(0u,B.Qa.Ic,D==1u),u32(H),D==2u);if C{J=u32(D==2u);}else if G!=0u{J=L[A.Bm+G/32u%4u*138u+D];}else if D==4u{J=Tu(A.Fg,L[A.Fg+38u],0u,0u);}atomicExchange(&Qb[D],J);}if D==0u{atomicExchange(&Ac[0],4294967295u);}}

fn Cy(A:Ei,B:Db,C:Cb,D:u32,E:bool,F:u32){TH(A,B,E,F);var G=D!=4294967295u;var H=true;for(var I=0u;H;I=(I+8u)% 256u){workgroupBarrier();if(F==I)& !E{HJ(A,B.Ab.Qk,C,G);}workgroupBarrier();H=Mc(!E&(atomicLoad(&Ac[1])!= 0u),F);if G&!H{if F < 138u{K[D+F]= select(Xc(F),C.V,F==0u);}G=false;H=T(A.Da,33554432u);}}}

var<workgroup> Qb:array<atomic<u32>,138u>;

fn Xc(La:u32)-> u32{return atomicLoad(&Qb[La]);}

struct Sg{Oe:vec4<u32>,Rs:vec4<u32>}

fn ZA(A:Sg,B:u32)-> Sg{return Sg(vec4(B,A.Oe.xyz),vec4(A.Oe.w,A.Rs.xyz));}

fn Cq(A:Sg)-> Sg{return Sg(vec4(A.Oe.yzw,A.Rs.x),A.Rs.yzww);}

struct Bj{Z:u32,P:u32,Oj:u32,Ga:u32,Cj:u32,Dk:Sg,Aa:Sg}

fn Qv()-> Bj{return Bj(Xc(4u),Xc(5u),Xc(6u),Xc(7u),0u,Sg(),Sg());}

fn Go(A:u32,B:u32,C:u32)-> u32{let Za=L[A+B+2u+C/16u];return L[A+B+18u+(Za >> 16u)+ countOneBits(Za <<(31u - C%16u))];}

fn Tu(A:u32,B:u32,C:u32,D:u32)-> u32{var Me=B;while(T(Me,16777216u)){let E=A+Me - 16777216u;let F=L[E];Me=select(L[E+1u],L[E+2u],select(C,D|2147483648u,T(F,2147483648u))>= F);}return Me;}

fn VB(A:u32,B:Bj,C:u32)-> Bj{var D=B;let E=Go(A,D.Z,C);let F=E >> 25u;var Me=E&Zb(25u);D.Oj=select(0u,D.Oj+1u,F==2u);D.P+=u32(F==1u);if(F >= 3u)| T(Me,16777216u){if F==3u{D.Dk=ZA(D.Dk,Me);D.Aa=ZA(D.Aa,D.P);D.Cj++;D.P=0u;Me=select(L[A+Me],0u,D.Cj > 8u);}else if F==4u{var G=vec2(D.Dk.Oe.x,D.Aa.Oe.x);if D.Cj > 0u{D.Dk=Cq(D.Dk);D.Aa=Cq(D.Aa);D.Cj--;}else{D.Ga--;G=vec2(Xc(8u+2u*D.Ga),Xc(8u+2u*D.Ga+1u));}Me=L[A+G.x+Me];D.P=G.y;}Me=Tu(A,Me,D.P,D.Ga+D.Cj);}D.Z=select(Me,0u,D.Oj > 32u);return D;}

fn Jo(A:u32)-> u32{let B=A%4u*8u;return(L[A/4u]>> B)|((L[A/4u+1u]<< 1u)<<(31u - B));}

struct Sl{V:u32,Ph:u32,Ih:u32,Xp:u32}

fn QC(A:u32,B:Bj,C:Sl)-> Bj{var D=B;var E=C.Ph;var F=4u;for(var G=0u;(G < C.V)&(D.Z!=0u);G++){if G >= F{E=Jo((L[C.Xp]& ~2147483648u)+ G);F=G+4u;}D=VB(A,D,E&255u);E >>= 8u;if(D.Oj!=0u)&(G+2u < C.Ih){D.Oj+=C.Ih - 1u - G;D.Z=select(D.Z,0u,D.Oj > 32u);G=C.Ih - 1u;F=0u;}}return D;}

fn DA(A:Bj){var B=A.Dk;var Aa=A.Aa;for(var C=select(A.Cj,0u,A.Z==0u);C > 0u;C--){atomicExchange(&Qb[8u+2u*(A.Ga+C - 1u)],B.Oe.x);atomicExchange(&Qb[8u+2u*(A.Ga+C - 1u)+ 1u],Aa.Oe.x);B=Cq(B);Aa=Cq(Aa);}atomicExchange(&Qb[4u],A.Z);atomicExchange(&Qb[5u],A.P);atomicExchange(&Qb[6u],A.Oj);atomicExchange(&Qb[7u],A.Ga+A.Cj);}

