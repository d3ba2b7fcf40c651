struct Qd{Ca:Pc,Va:array<Dw>}

const Co=16384u/32u;

var<workgroup> Ke:array<atomic<u32>,Co>;

var<workgroup> Qh:array<atomic<u32>,Co>;

var<workgroup> Za:array<u32,2u*256u>;

var<workgroup> Ma:atomic<u32>;

fn Uz(A:vec2u,B:bool,C:bool){let D=A.x&65535u;let E=select(A.x >> 16u,A.y&65535u,C)- D;if B&(E!=0u){let F=atomicAdd(&Ma,(E << 16u)| 1u);Za[F&65535u]=(F&4294901760u)| D;}}

fn MK(A:u32,B:u32)-> u32{let C=Yc(5u)+ u32((B >> 25u)== 1u);return Zu(A,B&Zb(25u),C,Yc(7u));}

fn RF(A:u32,B:u32)-> u32{var C=0u;for(var D=B;D > 1u;D-=D/2u){C+=select(0u,D/2u,(Za[C+D/2u]>> 16u)<= A);}return(Za[C]& 65535u)+ A -(Za[C]>> 16u);}

fn Mu(A:u32,B:u32)-> vec2u{return vec2(L[A+B],L[A+256u+B]);}

fn GI(A:u32,B:u32,C:u32)-> vec2u{var D=vec2(0u);for(var E=0u;E < select(0u,8u,(B >> 8u)== 0u);E++){let F=Mu(A+1024u+E*Co,C);D=select(D|F,D&F,T(B,1u << E));}return D;}

fn Gv(A:u32,B:bool){if A < 16384u{atomicAnd(&Ke[A/32u],~(u32(!B)<<(A%32u)));atomicOr(&Ke[A/32u],u32(B)<<(A%32u));}}

fn PL(A:Gi,B:u32,C:u32,D:u32){let E=atomicLoad(&Ma);let F=E >> 16u;let G=F+select(0u,A.MC,Yc(7u)== 0u);for(var H=D;H < G;H+=256u){var I:u32;var J:Ul;if H < F{let at=B+5640u+2u*RF(H,E&65535u);let M=L[at]/ 16384u;I=L[at]% 16384u;J=Ul(M/64u,L[at+1u],M%64u,A.Fl+C+I);}else{let O=L[A.NC+H - F];I=O - C;J=XB(A,O,0u);Gv(I,false);}let R=YC(A.Ig,Wv(),J).Z;if(I < 16384u)&(R!=0u){atomicOr(&Ke[I/32u],1u <<(I%32u));if R==19u{atomicOr(&Qh[I/32u],1u <<(I%32u));}}}}

fn FC(A:Dw,B:u32,C:u32){let Mg=B*Co+C;K[A.Ke+Mg]= atomicLoad(&Ke[C]);K[A.Qh+Mg]= atomicLoad(&Qh[C]);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3u,@builtin(local_invocation_index)B:u32){const Xr=32u;let C=U.Va[A.y];let D=C.Ds;let Rb=Bd();let Y=Ce(D.Aa);let E=D.Sh+A.x*38408u;let F=E+5120u+B;let G=vec2(L[F],L[F+1u]);let H=vec2(L[F+256u],L[F+257u]);let I=Mu(E+512u,B);if B==0u{atomicExchange(&Ma,0u);if A.x==0u{DL(C.Uv,Ww(C.Ke,C.Qh,D.Em));K[C.JI+72u]= C.Uv;}}let J=select(4294967295u,C.Uv+3u,(A.x==0u)&(D.Zc==0u));Ky(D,Y,Om(D.Aa,Y,D.Wa,D.Zc),J,Rb,B);let M=A.x*16384u;let Z=Yc(4u);let O=Yc(2u)!= 0u;let R=T(L[D.Ig+Z],512u);let Q=L[D.Ig+Z+1u];let Da=Io(D.Ig,Z,B);let Ha=Io(D.Ig,Z,Xr);var Ag=vec2(4294967295u);if !O{Uz(H,Io(D.Ig,MK(D.Ig,Ha),B)!= 0u,Q==0u);Uz(G,Da!=0u,Q==0u);Ag=vec2(0u);if Q!=0u{Ag=I&~GI(E,Q - min(Q,Yc(5u)),B);}if R&(D.WG!=0u){Ag|=Mu(E+0u,B);}}atomicExchange(&Ke[B],Ag.x);atomicExchange(&Ke[256u+B],Ag.y);atomicExchange(&Qh[B],0u);atomicExchange(&Qh[256u+B],0u);workgroupBarrier();if !O{PL(D,E,M,B);}workgroupBarrier();let Sb=Y.Ab.Rj;if !Rb&(B <= Sb.P){let Vb=Es();if(B==0u)&(Vb!=4294967295u){Gv(Vb - M,!Hp(Sb,Vb)| R);}for(var Tb=B;Tb < Sb.P;Tb+=256u){Gv(L[Sb.S+Tb]- M,R&!O);}}workgroupBarrier();FC(C,A.x,B);if 2u*A.x+1u < U.Ca.Ib{FC(C,A.x,256u+B);}}



















































struct Gi{Ea:u32,Aa:u32,Wa:u32,Zc:u32,WG:u32,Ig:u32,Sh:u32,Fl:u32,Em:u32,NC:u32,MC:u32}

struct Dw{Ds:Gi,Ke:u32,Qh:u32,Uv:u32,JI:u32}

















struct Ww{Ke:u32,Qh:u32,Em:u32}

fn DL(A:u32,B:Ww){K[A+0u]= B.Ke;K[A+1u]= B.Qh;K[A+2u]= B.Em;}

var<workgroup> Bc:array<atomic<u32>,2>;





fn Es()-> u32{return atomicLoad(&Bc[0]);}

fn XB(A:Gi,B:u32,C:u32)-> Ul{let D=A.Fl+B;let E=vec2(L[D],L[D+1u]);let F=E&vec2(~2147483648u);var G=Ul(F.y - F.x,Lo(F.x),0u,D);if(G.Rh==538976288u)|(G.Rh==538976288u - 32u+10u){G.Kh=4u;while((G.Kh < G.V)&(Lo(F.x+G.Kh)== 538976288u)){G.Kh+=4u;}G.Kh=min(G.Kh,G.V);}if T(E.x,2147483648u){let H=Hp(Ob(A.NC,A.MC),B);G.V=select(0u,G.V,H&(C==0u));}return G;}

struct Bo{Wn:u32,V:u32,Zp:u32}

fn LI(A:He,B:Bb,C:u32,D:bool)-> Bo{var E=Bo(4294967295u,0u,4294967295u);let F=Ye(B)- C;for(var G=0u;G < select(min(A.P,1u),A.P,D);G++){let Ra=In(A,G);var H=true;for(var I=0u;H&(I < min(Ra.P,F));I++){H=Pg(B,C+I)== L[Ra.S+I];}if H&(Ra.P > F){E.Zp=L[Ra.S+F];}else if H&(E.Wn==4294967295u){E=Bo(G,Ra.P,E.Zp);}}return E;}

fn OJ(A:Gi,B:He,C:Bb,D:bool){let E=Ye(C);var F=Yc(1u);var G=Yc(2u)!= 0u;var H=Yc(3u)!= 0u;var I=Es();var J=true;for(var M=0u;J&(M < 2048u);M+=8u){var O=Bo(4294967295u,0u,4294967295u);if T(A.Ea,33554432u){O=LI(B,C,F,G);I=select(I,O.Zp,!D&!G&!H&(I==4294967295u));}J=(F < E)& !(D&(O.Zp!=4294967295u));if J{G=select(O.Wn==0u,G,O.Wn==4294967295u);if !G&(O.Wn > 1u){let S=Wv();let R=XB(A,Pg(C,F),S.Ia);LA(YC(A.Ig,S,R));H|=R.V!=0u;M+=R.V;}F+=select(1u,O.V,O.Wn <= 1u);}}atomicExchange(&Pb[1u],F);atomicExchange(&Pb[2u],u32(G));atomicExchange(&Pb[3u],u32(H));atomicExchange(&Bc[0],I);atomicExchange(&Bc[1],u32(J));}

fn ZH(A:Gi,B:Cb,C:bool,D:u32){let E=A.Em+Id*138u;let F=vec4(L[E.x],L[E.y],L[E.z],L[E.w]);let G=Um(select(vec4(0u),F,F <= vec4(B.Ku)));var H=false;if T(A.Ea,33554432u){if Mc(G==0u,D){var I=B;I.Ge=Vc();H=Qm(Ws(I,Bb(A.Aa,B.Qa.Ic,0u,Oa),D));}}if D < 138u{var J=select(select(0u,B.Qa.Ic,D==1u),u32(H),D==2u);if C{J=u32(D==2u);}else if G!=0u{J=L[A.Em+G/32u%4u*138u+D];}else if D==4u{J=Zu(A.Ig,L[A.Ig+38u],0u,0u);}atomicExchange(&Pb[D],J);}if D==0u{atomicExchange(&Bc[0],4294967295u);}}

fn Ky(A:Gi,B:Cb,C:Bb,D:u32,E:bool,F:u32){ZH(A,B,E,F);var G=D!=4294967295u;var H=true;for(var I=0u;H;I=(I+8u)% 256u){workgroupBarrier();if(F==I)& !E{OJ(A,B.Ab.Sk,C,G);}workgroupBarrier();H=Mc(!E&(atomicLoad(&Bc[1])!= 0u),F);if G&!H{if F < 138u{K[D+F]= select(Yc(F),C.V,F==0u);}G=false;H=T(A.Ea,33554432u);}}}

var<workgroup> Pb:array<atomic<u32>,138u>;

fn Yc(La:u32)-> u32{return atomicLoad(&Pb[La]);}

struct Ug{Oe:vec4u,Vs:vec4u}

fn HB(A:Ug,B:u32)-> Ug{return Ug(vec4(B,A.Oe.xyz),vec4(A.Oe.w,A.Vs.xyz));}

fn Iq(A:Ug)-> Ug{return Ug(vec4(A.Oe.yzw,A.Vs.x),A.Vs.yzww);}

struct Dj{Z:u32,P:u32,Qj:u32,Ia:u32,Kf:u32,Gk:Ug,Ba:Ug}

fn Wv()-> Dj{return Dj(Yc(4u),Yc(5u),Yc(6u),Yc(7u),0u,Ug(),Ug());}

fn Io(A:u32,B:u32,C:u32)-> u32{let Za=L[A+B+2u+C/16u];return L[A+B+18u+(Za >> 16u)+ countOneBits(Za <<(31u - C%16u))];}

fn Zu(A:u32,B:u32,C:u32,D:u32)-> u32{var Ne=B;while(T(Ne,16777216u)){let E=A+Ne - 16777216u;let F=L[E];Ne=select(L[E+1u],L[E+2u],select(C,D|2147483648u,T(F,2147483648u))>= F);}return Ne;}

fn DC(A:u32,B:Dj,C:u32)-> Dj{var D=B;let E=Io(A,D.Z,C);let F=E >> 25u;var Ne=E&Zb(25u);D.Qj=select(0u,D.Qj+1u,F==2u);D.P+=u32(F==1u);if(F >= 3u)| T(Ne,16777216u){if F==3u{D.Gk=HB(D.Gk,Ne);D.Ba=HB(D.Ba,D.P);D.Kf++;D.P=0u;Ne=select(L[A+Ne],0u,D.Kf > 8u);}else if F==4u{var G=vec2(D.Gk.Oe.x,D.Ba.Oe.x);if D.Kf > 0u{D.Gk=Iq(D.Gk);D.Ba=Iq(D.Ba);D.Kf--;}else{D.Ia--;G=vec2(Yc(8u+2u*D.Ia),Yc(8u+2u*D.Ia+1u));}Ne=L[A+G.x+Ne];D.P=G.y;}Ne=Zu(A,Ne,D.P,D.Ia+D.Kf);}D.Z=select(Ne,0u,D.Qj > 32u);return D;}

fn Lo(A:u32)-> u32{let B=A%4u*8u;return(L[A/4u]>> B)|((L[A/4u+1u]<< 1u)<<(31u - B));}

struct Ul{V:u32,Rh:u32,Kh:u32,Dq:u32}

fn YC(A:u32,B:Dj,C:Ul)-> Dj{var D=B;var E=C.Rh;var F=4u;for(var G=0u;(G < C.V)&(D.Z!=0u);G++){if G >= F{E=Lo((L[C.Dq]& ~2147483648u)+ G);F=G+4u;}D=DC(A,D,E&255u);E >>= 8u;if(D.Qj!=0u)&(G+2u < C.Kh){D.Qj+=C.Kh - 1u - G;D.Z=select(D.Z,0u,D.Qj > 32u);G=C.Kh - 1u;F=0u;}}return D;}

fn LA(A:Dj){var B=A.Gk;var Ba=A.Ba;for(var C=select(A.Kf,0u,A.Z==0u);C > 0u;C--){atomicExchange(&Pb[8u+2u*(A.Ia+C - 1u)],B.Oe.x);atomicExchange(&Pb[8u+2u*(A.Ia+C - 1u)+ 1u],Ba.Oe.x);B=Iq(B);Ba=Iq(Ba);}atomicExchange(&Pb[4u],A.Z);atomicExchange(&Pb[5u],A.P);atomicExchange(&Pb[6u],A.Qj);atomicExchange(&Pb[7u],A.Ia+A.Kf);}

