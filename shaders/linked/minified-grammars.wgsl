struct Nd{Ba:Oc,Va:array<Yv>}

const Ao=16384u/32u;

var<workgroup> Ie:array<atomic<u32>,Ao>;

var<workgroup> Oh:array<atomic<u32>,Ao>;

var<workgroup> Za:array<u32,2u*256u>;

var<workgroup> Oa:atomic<u32>;

fn Nz(A:vec2<u32>,B:bool,C:bool){let D=A.x&65535u;let E=select(A.x >> 16u,A.y&65535u,C)- D;if B&(E!=0u){let F=atomicAdd(&Oa,(E << 16u)| 1u);Za[F&65535u]=(F&4294901760u)| D;}}

fn GK(A:u32,B:u32)-> u32{let C=Wc(5u)+ u32((B >> 25u)== 1u);return Uu(A,B&Zb(25u),C,Wc(7u));}

fn MF(A:u32,B:u32)-> u32{var C=0u;for(var D=B;D > 1u;D-=D/2u){C+=select(0u,D/2u,(Za[C+D/2u]>> 16u)<= A);}return(Za[C]& 65535u)+ A -(Za[C]>> 16u);}

fn Hu(A:u32,B:u32)-> vec2<u32>{return vec2(L[A+B],L[A+256u+B]);}

fn AI(A:u32,B:u32,C:u32)-> vec2<u32>{var D=vec2(0u);for(var E=0u;E < select(0u,8u,(B >> 8u)== 0u);E++){let F=Hu(A+1024u+E*Ao,C);D=select(D|F,D&F,T(B,1u << E));}return D;}

fn Bv(A:u32,B:bool){if A < 16384u{atomicAnd(&Ie[A/32u],~(u32(!B)<<(A%32u)));atomicOr(&Ie[A/32u],u32(B)<<(A%32u));}}

fn JL(A:Ei,B:u32,C:u32,D:u32){let E=atomicLoad(&Oa);let F=E >> 16u;let G=F+select(0u,A.FC,Wc(7u)== 0u);for(var H=D;H < G;H+=256u){var I:u32;var J:Tl;if H < F{let at=B+5640u+2u*MF(H,E&65535u);let M=L[at]/ 16384u;I=L[at]% 16384u;J=Tl(M/64u,L[at+1u],M%64u,A.El+C+I);}else{let O=L[A.GC+H - F];I=O - C;J=QB(A,O,0u);Bv(I,false);}let R=RC(A.Fg,Rv(),J).Z;if(I < 16384u)&(R!=0u){atomicOr(&Ie[I/32u],1u <<(I%32u));if R==19u{atomicOr(&Oh[I/32u],1u <<(I%32u));}}}}

fn YB(A:Yv,B:u32,C:u32){let Jg=B*Ao+C;K[A.Ie+Jg]= atomicLoad(&Ie[C]);K[A.Oh+Jg]= atomicLoad(&Oh[C]);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){const Sr=32u;let C=U.Va[A.y];let D=C.Zr;let Wb=Sd();let X=Af(D.Ca);let E=D.Qh+A.x*38408u;let F=E+5120u+B;let G=vec2(L[F],L[F+1u]);let H=vec2(L[F+256u],L[F+257u]);let I=Hu(E+512u,B);if B==0u{atomicExchange(&Oa,0u);if A.x==0u{XK(C.Pv,Qw(C.Ie,C.Oh,D.Cm));K[C.DI+72u]= C.Pv;}}let J=select(4294967295u,C.Pv+3u,(A.x==0u)&(D.Xc==0u));Dy(D,X,Mm(D.Ca,X,D.Wa,D.Xc),J,Wb,B);let M=A.x*16384u;let Z=Wc(4u);let O=Wc(2u)!= 0u;let R=T(L[D.Fg+Z],512u);let Q=L[D.Fg+Z+1u];let Ja=Go(D.Fg,Z,B);let Ka=Go(D.Fg,Z,Sr);var Xf=vec2(4294967295u);if !O{Nz(H,Go(D.Fg,GK(D.Fg,Ka),B)!= 0u,Q==0u);Nz(G,Ja!=0u,Q==0u);Xf=vec2(0u);if Q!=0u{Xf=I&~AI(E,Q - min(Q,Wc(5u)),B);}if R&(D.RG!=0u){Xf|=Hu(E+0u,B);}}atomicExchange(&Ie[B],Xf.x);atomicExchange(&Ie[256u+B],Xf.y);atomicExchange(&Oh[B],0u);atomicExchange(&Oh[256u+B],0u);workgroupBarrier();if !O{JL(D,E,M,B);}workgroupBarrier();let Tb=X.Ab.Pj;if !Wb&(B <= Tb.P){let Ub=As();if(B==0u)&(Ub!=4294967295u){Bv(Ub - M,!Ep(Tb,Ub)| R);}for(var Ob=B;Ob < Tb.P;Ob+=256u){Bv(L[Tb.S+Ob]- M,R&!O);}}workgroupBarrier();YB(C,A.x,B);if 2u*A.x+1u < U.Ba.Ib{YB(C,A.x,256u+B);}}



















































struct Ei{Da:u32,Ca:u32,Wa:u32,Xc:u32,RG:u32,Fg:u32,Qh:u32,El:u32,Cm:u32,GC:u32,FC:u32}

struct Yv{Zr:Ei,Ie:u32,Oh:u32,Pv:u32,DI:u32}

















struct Qw{Ie:u32,Oh:u32,Cm:u32}

fn XK(A:u32,B:Qw){K[A+0u]= B.Ie;K[A+1u]= B.Oh;K[A+2u]= B.Cm;}

var<workgroup> Ac:array<atomic<u32>,2>;





fn As()-> u32{return atomicLoad(&Ac[0]);}

fn QB(A:Ei,B:u32,C:u32)-> Tl{let D=A.El+B;let E=vec2(L[D],L[D+1u]);let F=E&vec2(~2147483648u);var G=Tl(F.y - F.x,Jo(F.x),0u,D);if(G.Ph==538976288u)|(G.Ph==538976288u - 32u+10u){G.Ih=4u;while((G.Ih < G.V)&(Jo(F.x+G.Ih)== 538976288u)){G.Ih+=4u;}G.Ih=min(G.Ih,G.V);}if T(E.x,2147483648u){let H=Ep(Pb(A.GC,A.FC),B);G.V=select(0u,G.V,H&(C==0u));}return G;}

struct Zn{Un:u32,V:u32,Up:u32}

fn FI(A:Fe,B:Cb,C:u32,D:bool)-> Zn{var E=Zn(4294967295u,0u,4294967295u);let F=Ye(B)- C;for(var G=0u;G < select(min(A.P,1u),A.P,D);G++){let Ra=Hn(A,G);var H=true;for(var I=0u;H&(I < min(Ra.P,F));I++){H=Mg(B,C+I)== L[Ra.S+I];}if H&(Ra.P > F){E.Up=L[Ra.S+F];}else if H&(E.Un==4294967295u){E=Zn(G,Ra.P,E.Up);}}return E;}

fn IJ(A:Ei,B:Fe,C:Cb,D:bool){let E=Ye(C);var F=Wc(1u);var G=Wc(2u)!= 0u;var H=Wc(3u)!= 0u;var I=As();var J=true;for(var M=0u;J&(M < 2048u);M+=8u){var O=Zn(4294967295u,0u,4294967295u);if T(A.Da,33554432u){O=FI(B,C,F,G);I=select(I,O.Up,!D&!G&!H&(I==4294967295u));}J=(F < E)& !(D&(O.Up!=4294967295u));if J{G=select(O.Un==0u,G,O.Un==4294967295u);if !G&(O.Un > 1u){let S=Rv();let R=QB(A,Mg(C,F),S.Ga);EA(RC(A.Fg,S,R));H|=R.V!=0u;M+=R.V;}F+=select(1u,O.V,O.Un <= 1u);}}atomicExchange(&Qb[1u],F);atomicExchange(&Qb[2u],u32(G));atomicExchange(&Qb[3u],u32(H));atomicExchange(&Ac[0],I);atomicExchange(&Ac[1],u32(J));}

fn TH(A:Ei,B:Db,C:bool,D:u32){let E=A.Cm+Fd*138u;let F=vec4(L[E.x],L[E.y],L[E.z],L[E.w]);let G=Tm(select(vec4(0u),F,F <= vec4(B.Fu)));var H=false;if T(A.Da,33554432u){if Mc(G==0u,D){var I=B;I.Ee=Uc();H=Om(Ts(I,Cb(A.Ca,B.Qa.Ic,0u,Na),D));}}if D < 138u{var J=select(select(0u,B.Qa.Ic,D==1u),u32(H),D==2u);if C{J=u32(D==2u);}else if G!=0u{J=L[A.Cm+G/32u%4u*138u+D];}else if D==4u{J=Uu(A.Fg,L[A.Fg+38u],0u,0u);}atomicExchange(&Qb[D],J);}if D==0u{atomicExchange(&Ac[0],4294967295u);}}

fn Dy(A:Ei,B:Db,C:Cb,D:u32,E:bool,F:u32){TH(A,B,E,F);var G=D!=4294967295u;var H=true;for(var I=0u;H;I=(I+8u)% 256u){workgroupBarrier();if(F==I)& !E{IJ(A,B.Ab.Rk,C,G);}workgroupBarrier();H=Mc(!E&(atomicLoad(&Ac[1])!= 0u),F);if G&!H{if F < 138u{K[D+F]= select(Wc(F),C.V,F==0u);}G=false;H=T(A.Da,33554432u);}}}

var<workgroup> Qb:array<atomic<u32>,138u>;

fn Wc(La:u32)-> u32{return atomicLoad(&Qb[La]);}

struct Sg{Oe:vec4<u32>,Ss:vec4<u32>}

fn AB(A:Sg,B:u32)-> Sg{return Sg(vec4(B,A.Oe.xyz),vec4(A.Oe.w,A.Ss.xyz));}

fn Dq(A:Sg)-> Sg{return Sg(vec4(A.Oe.yzw,A.Ss.x),A.Ss.yzww);}

struct Bj{Z:u32,P:u32,Oj:u32,Ga:u32,Cj:u32,Ek:Sg,Aa:Sg}

fn Rv()-> Bj{return Bj(Wc(4u),Wc(5u),Wc(6u),Wc(7u),0u,Sg(),Sg());}

fn Go(A:u32,B:u32,C:u32)-> u32{let Za=L[A+B+2u+C/16u];return L[A+B+18u+(Za >> 16u)+ countOneBits(Za <<(31u - C%16u))];}

fn Uu(A:u32,B:u32,C:u32,D:u32)-> u32{var Me=B;while(T(Me,16777216u)){let E=A+Me - 16777216u;let F=L[E];Me=select(L[E+1u],L[E+2u],select(C,D|2147483648u,T(F,2147483648u))>= F);}return Me;}

fn WB(A:u32,B:Bj,C:u32)-> Bj{var D=B;let E=Go(A,D.Z,C);let F=E >> 25u;var Me=E&Zb(25u);D.Oj=select(0u,D.Oj+1u,F==2u);D.P+=u32(F==1u);if(F >= 3u)| T(Me,16777216u){if F==3u{D.Ek=AB(D.Ek,Me);D.Aa=AB(D.Aa,D.P);D.Cj++;D.P=0u;Me=select(L[A+Me],0u,D.Cj > 8u);}else if F==4u{var G=vec2(D.Ek.Oe.x,D.Aa.Oe.x);if D.Cj > 0u{D.Ek=Dq(D.Ek);D.Aa=Dq(D.Aa);D.Cj--;}else{D.Ga--;G=vec2(Wc(8u+2u*D.Ga),Wc(8u+2u*D.Ga+1u));}Me=L[A+G.x+Me];D.P=G.y;}Me=Uu(A,Me,D.P,D.Ga+D.Cj);}D.Z=select(Me,0u,D.Oj > 32u);return D;}

fn Jo(A:u32)-> u32{let B=A%4u*8u;return(L[A/4u]>> B)|((L[A/4u+1u]<< 1u)<<(31u - B));}

struct Tl{V:u32,Ph:u32,Ih:u32,Yp:u32}

fn RC(A:u32,B:Bj,C:Tl)-> Bj{var D=B;var E=C.Ph;var F=4u;for(var G=0u;(G < C.V)&(D.Z!=0u);G++){if G >= F{E=Jo((L[C.Yp]& ~2147483648u)+ G);F=G+4u;}D=WB(A,D,E&255u);E >>= 8u;if(D.Oj!=0u)&(G+2u < C.Ih){D.Oj+=C.Ih - 1u - G;D.Z=select(D.Z,0u,D.Oj > 32u);G=C.Ih - 1u;F=0u;}}return D;}

fn EA(A:Bj){var B=A.Ek;var Aa=A.Aa;for(var C=select(A.Cj,0u,A.Z==0u);C > 0u;C--){atomicExchange(&Qb[8u+2u*(A.Ga+C - 1u)],B.Oe.x);atomicExchange(&Qb[8u+2u*(A.Ga+C - 1u)+ 1u],Aa.Oe.x);B=Dq(B);Aa=Dq(Aa);}atomicExchange(&Qb[4u],A.Z);atomicExchange(&Qb[5u],A.P);atomicExchange(&Qb[6u],A.Oj);atomicExchange(&Qb[7u],A.Ga+A.Cj);}

