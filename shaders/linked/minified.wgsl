struct Od{Ba:Oc,Va:array<Vj>}

@group(0)@binding(0)var<storage,read> U:Od;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let D=X.Ab.Js;let E=Mm(C.Ca,X,C.Wa,C.Kf);let F=A.x*256u+B;let G=Ye(E)- 1u - F;if Td()|(F >= min(min(D.Sy,X.Ab.Bq),Ye(E)))| !Dt(X,G){return;}let Y=Mg(E,G);if Y < U.Ba.Ua{let H=IA(C.Dd,C.Qi,To(C.Dd,Y));let I=Tw(D,F);let J=atomicAdd(&Aa[H+0u],I.x);atomicAdd(&Aa[H+0u+1u],I.y+u32(J+I.x < J));atomicMax(&Aa[H+2u],F);atomicAdd(&Aa[H+3u],1u);}}































const Vr=-16777216i;

struct W{Ya:u32,Hb:i32,Sc:u32}

struct AE{Kf:u32,Ru:u32,S:u32,On:u32}

struct Eo{S:u32,On:u32}

struct Oc{Va:u32,Ua:u32,Ib:u32,Sb:u32,Rj:AE,Ra:Eo}

struct Bg{Qd:u32,Fx:u32,Dx:u32,If:u32,Gn:u32,EB:u32,Ev:u32,Xz:u32}

struct Vj{Da:u32,Ca:u32,Wa:u32,Kf:u32,Th:u32,Dd:Bg,Sn:u32,Qi:u32,Su:u32}













struct Bo{Bc:u32,V:u32,mu:u32,Ic:u32,Jx:u32}

struct Kl{Sn:u32,V:u32,Lf:u32,Ga:u32,Ou:u32,Nu:u32,If:u32,Ki:u32,Lh:vec2<u32>}

struct Yn{Nn:u32,Ld:u32}

struct Uc{Te:u32,Eg:u32,Mi:u32}

struct Pb{S:u32,P:u32}

struct Ge{S:u32,P:u32,Mp:u32,Pt:u32}

struct Nl{NJ:W,LJ:u32,Wo:W,XA:u32}

struct Xn{Xa:W,Sy:u32,SI:u32}

struct Cc{Rt:u32,Yz:u32,NK:u32,Pj:Pb,WB:Ge,Bs:Ge,Yl:Pb,Aq:Nl,Bq:u32,Nt:u32,Ms:u32,ZI:u32,HK:u32,Ut:u32,Oo:u32,HF:u32,Cx:u32,Lt:u32,Js:Xn,BC:Pb,Ej:Pb,XK:u32,Qk:Ge,Lv:Pb,QG:u32,IC:u32,SA:Pb,DK:u32,RA:u32,YI:u32,Rq:Ge,Lk:Pb,KH:Pb,BI:u32,Dl:u32,SG:u32}

struct Db{Qa:Bo,Ke:Kl,Jy:Yn,Fe:Uc,Eu:u32,Ab:Cc}



fn Af(A:u32)-> Db{return Db(Bo(L[A+0u],L[A+1u],L[A+2u],L[A+3u],L[A+4u]),Kl(L[A+5u],L[A+6u],L[A+7u],L[A+8u],L[A+9u],L[A+10u],L[A+11u],L[A+12u],vec2<u32>(L[A+13u],L[A+14u])),Yn(L[A+15u],L[A+16u]),Uc(L[A+17u],L[A+18u],L[A+19u]),L[A+20u],Cc(L[A+21u],L[A+22u],L[A+23u],Pb(L[A+24u],L[A+25u]),Ge(L[A+26u],L[A+27u],L[A+28u],L[A+29u]),Ge(L[A+30u],L[A+31u],L[A+32u],L[A+33u]),Pb(L[A+34u],L[A+35u]),Nl(W(L[A+36u],i32(L[A+37u]),L[A+38u]),L[A+39u],W(L[A+40u],i32(L[A+41u]),L[A+42u]),L[A+43u]),L[A+44u],L[A+45u],L[A+46u],L[A+47u],L[A+48u],L[A+49u],L[A+50u],L[A+51u],L[A+52u],L[A+53u],Xn(W(L[A+54u],i32(L[A+55u]),L[A+56u]),L[A+57u],L[A+58u]),Pb(L[A+59u],L[A+60u]),Pb(L[A+61u],L[A+62u]),L[A+63u],Ge(L[A+64u],L[A+65u],L[A+66u],L[A+67u]),Pb(L[A+68u],L[A+69u]),L[A+70u],L[A+71u],Pb(L[A+72u],L[A+73u]),L[A+74u],L[A+75u],L[A+76u],Ge(L[A+77u],L[A+78u],L[A+79u],L[A+80u]),Pb(L[A+81u],L[A+82u]),Pb(L[A+83u],L[A+84u]),L[A+85u],L[A+86u],L[A+87u]));}







@group(1)@binding(0)var<storage,read_write> L:array<u32>;

@group(1)@binding(1)var<storage,read_write> K:array<u32>;

@group(1)@binding(2)var<storage,read_write> Of:array<u32>;

struct Cb{Ca:u32,V:u32,Wa:u32,Hh:N}

fn Xl(A:u32,B:u32)-> N{var C=Na;if B > 0u{let D=A+B*12u+6u;C=N(K[D],K[D+1u]);}return C;}

fn Mm(A:u32,B:Db,C:u32,D:u32)-> Cb{return Cb(A,B.Qa.V,C,Xl(C,D));}

fn Em(A:Cb)-> u32{return Dj(A.Hh);}

fn Ye(A:Cb)-> u32{return A.V+Em(A);}

fn Cu(A:u32,B:u32)-> u32{return L[A+88u+B/256u]+ B%256u;}

fn Ng(A:u32,B:u32)-> u32{return Of[Cu(A,B)];}

fn Ls(A:u32,B:u32)-> u32{return K[A+B*12u+1u];}

fn Zu(A:Cb,B:u32)-> u32{return Ls(A.Wa,Yt(A.Hh,B));}

fn Mg(A:Cb,B:u32)-> u32{var Y:u32;if B < A.V{Y=Ng(A.Ca,B);}else{Y=Zu(A,B - A.V);}return Y;}

alias N=vec2<u32>;

const Na=N(0u,0u);

fn Ee(A:N,B:u32)-> N{let C=B&31u;let D=A.x << C;return select(N(D,(A.y << C)|((A.x >> 1u)>>(31u - C))),N(0u,D),B >= 32u);}

fn Hj(A:N)-> u32{return countLeadingZeros(select(A.y,A.x,A.y==0u))+ select(0u,32u,A.y==0u);}

fn Bf(A:u32,B:u32)-> N{let C=(A&65535u)*(B&65535u);let D=(A >> 16u)*(B&65535u)+(C >> 16u);let E=(A&65535u)*(B >> 16u)+(D&65535u);return N((E << 16u)|(C&65535u),(A >> 16u)*(B >> 16u)+(D >> 16u)+(E >> 16u));}

fn Dj(A:N)-> u32{return countOneBits(A.x)+ countOneBits(A.y);}

fn Zm(A:vec2<u32>,B:u32,C:u32)-> vec2<u32>{let D=countOneBits((B >> A.x)&((1u << C)- 1u));return select(A,vec2(A.x+C,A.y - D),D <= A.y);}

fn Yt(A:N,B:u32)-> u32{let C=countOneBits(A.x);let D=select(A.y,A.x,B < C);let E=Zm(Zm(vec2(0u,select(B - C,B,B < C)),D,16u),D,8u);return Zm(Zm(Zm(E,D,4u),D,2u),D,1u).x+select(32u,0u,B < C);}

@group(0)@binding(1)var<uniform> Ui:u32;

fn Ct(A:u32,B:u32)-> bool{return i32(A - B)> 0;}

fn Td()-> bool{return Ct(L[1u],Ui);}

@group(2)@binding(1)var<storage,read_write> Aa:array<atomic<u32>>;

const Mw=4294967295u >> 12u;

fn Ex(A:Bg,B:u32)-> u32{return A.Fx+(((B*2654435761u)>> 12u)& A.Dx);}

fn Jf(A:Bg,B:u32,C:u32)-> u32{return A.If+C*A.Gn+B;}

fn To(A:Bg,B:u32)-> u32{var C=atomicLoad(&Aa[Ex(A,B)]);var Nm=false;while(!Nm){let D=atomicLoad(&Aa[Jf(A,C,0u)])& Mw;let E=atomicLoad(&Aa[Jf(A,C,1u)]);Nm=(D==B)|(E==4294967295u);C=select(E,C,Nm);}return C;}

fn IA(A:Bg,B:u32,C:u32)-> u32{return B+A.Gn+C*4u;}

fn Dt(A:Db,B:u32)-> bool{return(B >= A.Qa.Ic)|(A.Ab.ZI!=0u);}



fn Tw(A:Xn,B:u32)-> N{return Gl(min(Fn(Re(A.Xa,Vk(B)),i32(24u)),1073741824u));}

fn TB(A:u32)-> u32{return((0u - A)>> 16u)& 255u;}

fn VA(A:u32)-> u32{var B=(122u*A+151412u)* A+239653383u;B=(B >> 8u)* A+1031492221u;B=(B >> 8u)* A+2977063820u;return(1u << 30u)+(((B >> 8u)* A)>> 2u);}

fn QA(A:u32,B:u32)-> vec2<u32>{let C=((A >> 15u)*((((0u - B)& 65535u)* 45488u)>> 16u))>> 9u;return vec2(A+C,(B+((1u << 24u)- 1u))>> 24u);}

fn So(A:u32)-> vec2<u32>{return QA(VA(TB(A)),A);}

fn RC(A:vec2<u32>)-> N{let B=i32(43u - 30u)- i32(A.y);return N((A.x << u32(max(B,0)))>> u32(clamp(-B,0,31)),A.x >> u32(min(32 - B,31)));}

fn Gl(A:u32)-> N{return RC(So(A));}

fn De(A:N,B:i32)-> W{let C=Hj(A);let D=Ee(A,C&63u);let E=select(B+32 - i32(C),Vr,C==64u);return W(D.y|u32(D.x!=0u),E,0u);}

fn Dn(A:u32,B:i32)-> W{let C=countLeadingZeros(A);return W(A <<(C&31u),select(B - i32(C),Vr,A==0u),0u);}

fn Vk(P:u32)-> W{return Dn(P,0);}

fn Zh(A:W,B:bool)-> W{return W(A.Ya,A.Hb,u32(B&(A.Ya!=0u)));}

fn Fn(A:W,B:i32)-> u32{let C=A.Hb+B;return select(select(0u,A.Ya >>(u32(-C)& 31u),C > -32),4294967295u,C > 0);}

fn Re(A:W,B:W)-> W{return Zh(De(Bf(A.Ya,B.Ya),A.Hb+B.Hb),A.Sc!=B.Sc);}

struct Od{Ba:Oc,Va:array<VC>}

@group(1)@binding(0)var<storage,read_write> Bk:array<atomic<u32>>;

@group(1)@binding(2)var<storage,read_write> Ii:array<atomic<u32>>;

fn Ce(A:u32)-> u32{return atomicLoad(&Bk[A]);}

fn Gf(A:u32,La:u32){atomicExchange(&Bk[A],La);}

fn Qn(A:u32,B:u32)-> u32{return Ce(A+88u+B/256u)+ B%256u;}

fn IE(A:u32,B:u32,C:u32,D:bool,E:u32){let F=Ce(A+1u);let G=D|(Ce(A+0u)== 0u);let H=F+C <= Ce(A+4u);let I=Ce(A+2u);for(var J=E;G&H&(J < C);J+=256u){let Dg=Qn(A,F+J);atomicExchange(&Ii[Dg],Kc[B+J]);atomicExchange(&Ii[Dg+256u],I);}storageBarrier();if G&(E==0u){Gf(A+1u,select(F,F+C,H));Gf(A+0u,select(5u,0u,H));if D{Gf(A+3u,F+C);Gf(A+2u,0u);}}}

fn PJ(A:u32,B:u32){let C=Ce(A+1u);let D=Ce(A+3u)+ B;let E=any(vec3(Ce(A+0u))== vec3(1u,9u,10u));if(D < C)|((D==C)& !E){var F=0u;if B > 0u{F=atomicLoad(&Ii[Qn(A,D - 1u)+ 256u]);}Gf(A+1u,D);Gf(A+0u,0u);Gf(A+2u,F);atomicMin(&Bk[A+5u+2u],D);atomicMin(&Bk[A+17u+0u],D);atomicMin(&Bk[A+20u],D);atomicMin(&Bk[A+15u+1u],B);}}

fn QF(A:u32,B:u32,C:u32,D:u32,E:u32){let F=Ce(A+3u);for(var La=E;La < D;La+=256u){let G=La >= B;let Dg=Qn(A,select(La,La - B+F,G));atomicExchange(&Ii[Dg+select(0u,256u,G)],Kc[C+La]);}}

fn GG(A:u32,B:u32,C:u32,D:u32){if D < 4u{Gf(A+D,Ce(B+D));}let E=Ce(B+1u);for(var F=C+D;F < E;F+=256u){let G=Qn(B,F);let H=Qn(A,F);atomicExchange(&Ii[H],atomicLoad(&Ii[G]));atomicExchange(&Ii[H+256u],atomicLoad(&Ii[G+256u]));}}

fn TJ(Ec:Tv,A:u32,B:u32){let C=Ec.Dg;if Ec.Ni==0u{for(var La=B;La < Ec.P;La+=256u){Gf(Ec.Dg+La,Kc[A+La]);}}else if Ec.Ni==1u{QF(C,Ec.Io,A,Ec.P,B);}else if Ec.Ni <= 3u{IE(C,A,Ec.P,Ec.Ni==3u,B);}else if Ec.Ni==5u{GG(C,Ec.Io,Ec.P,B);}else if Ec.Ni==7u{for(var La=B;La < Ec.P;La+=256u){Gf(Ec.Dg+La,Ce(Ec.Io+La));}}else if Ec.Ni==6u{if(B==0u)&(Ce(C+0u)== 10u){Gf(C+0u,0u);}}else if B==0u{PJ(C,Ec.Io);}storageBarrier();}

@compute @workgroup_size(256u)fn main(@builtin(local_invocation_index)A:u32){let B=U.Va[0];let C=Vl(Ce(0u)- B.S,A);for(var La=C;La < B.V;La+=4u){let D=B.AG+La;let Ec=Tv(Kc[D+0u],Kc[D+1u],Kc[D+2u],Kc[D+3u]);TJ(Ec,D+4u,A);La+=select(0u,Ec.P,Ec.Ni <= 3u);}if A==0u{if C < B.V{Gf(0u,B.S+B.V);}if Ct(Ui,Ce(1u)){Gf(1u,Ui);}}}



























struct VC{AG:u32,V:u32,S:u32}

struct Tv{Ni:u32,Dg:u32,Io:u32,P:u32}



































var<workgroup> Sj:array<array<u32,4>,256u/4u>;

fn Mq(La:u32,A:u32){Sj[A/4u][A%4u]= La;}

fn Vl(La:u32,A:u32)-> u32{Mq(La,A);return workgroupUniformLoad(&Sj[0][0]);}

@group(2)@binding(0)var<storage,read> Kc:array<u32>;

var<workgroup> Ks:array<atomic<u32>,256u>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let D=X.Ab.Bs;let E=Mm(C.Ca,X,C.Wa,C.Kf);atomicExchange(&Ks[B],0u);var Kd:Or;if !Td()&(A.x*256u+B < TA(D)){Kd=Kx(E,0u,D,A.x*256u+B);}workgroupBarrier();if Kd.Sx{atomicOr(&Ks[Kd.Tf%256u],1u);}workgroupBarrier();if Kd.YG&(atomicLoad(&Ks[Kd.Tf%256u])== 0u){Mt(C,U.Ba.Ua,C.Kf,Ft(D,Kd.Tf),4294967295u);}}





fn Gv(A:u32,B:vec4<u32>)-> vec4<u32>{return vec4(Ng(A,B.x),Ng(A,B.y),Ng(A,B.z),Ng(A,B.w));}

fn Ap(A:Cb,B:vec4<u32>)-> vec4<u32>{var Ra=Gv(A.Ca,min(B,vec4(max(A.V,1u)- 1u)));if Tm(B)>= A.V{for(var C=0u;C < 4u;C++){let D=Kh(B,C);Ra=vec4(Ra.yzw,select(Zu(A,max(D,A.V)- A.V),Ra.x,D < A.V));}}return Ra;}

struct Or{Tf:u32,YG:bool,Sx:bool}

fn TA(Za:Ge)-> u32{return Za.P+Za.Mp*(256u - 1u)+ Za.Pt*(16u - 1u);}

fn Ft(Za:Ge,Tf:u32)-> u32{return L[Za.S+L[Za.S+Tf+1u]- 1u];}

fn Kx(A:Cb,B:u32,Za:Ge,Kd:u32)-> Or{let C=Za.Mp*256u;let D=C+Za.Pt*16u;var E=Za.Mp+Za.Pt+Kd - D;var F=1u;if Kd < C{E=Kd/256u;F=256u;}else if Kd < D{E=Za.Mp+(Kd - C)/ 16u;F=16u;}let G=Za.S+L[Za.S+E+1u]- 1u;let H=G - Za.S - L[Za.S+E];let I=Ye(A);let J=Kd&(F - 1u);var M=H <= I - B;for(var O=4u*J;M&(O < H);O+=4u*F){let R=min(vec4(O+1u)+ Gd,vec4(H));let Q=G - R;M=all(Ap(A,I - R)== vec4(L[Q.x],L[Q.y],L[Q.z],L[Q.w]));}return Or(E,J==0u,!M);}

const Gd=vec4(0u,1u,2u,3u);

fn Tm(A:vec4<u32>)-> u32{return max(max(A.x,A.y),max(A.z,A.w));}

fn Kh(A:vec4<u32>,B:u32)-> u32{let C=select(A.xy,A.zw,(B&2u)!= 0u);return select(C.x,C.y,(B&1u)!= 0u);}

fn Mt(A:Vj,B:u32,C:u32,Y:u32,D:u32){if Y < B{atomicMax(&Aa[A.Qi+(C - A.Kf)* A.Su+To(A.Dd,Y)],D);}}

fn HC(A:Cc,B:Cb,C:u32)-> vec2<u32>{let Y=Mg(B,C);return select(vec2(0u),Kv(A,min(Y,U.Ba.Ua - 1u),0u),Y < U.Ba.Ua);}

fn RB(A:vec2<u32>,B:Pb)-> bool{var C=B.P <= A.y - A.x;for(var D=0u;C&(D < B.P);D++){C=Jv(A.x+D)== L[B.S+D];}return C;}

fn FG(A:Cc,B:Cb,C:u32,D:Pb)-> bool{var E=D.P;var F=true;for(var G=1u;F&(E > 0u)&(G <= min(C,40u));G++){let H=HC(A,B,C - G);let I=min(H.y - H.x,E);E-=I;F=RB(vec2(H.y - I,H.y),Pb(D.S+E,I));}return F&(E==0u);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let D=X.Ab;if Td()|(A.x >= D.Rq.P){return;}let E=Mm(C.Ca,X,C.Wa,C.Kf);let F=Hn(D.Rq,A.x);for(var G=B;G < min(Ye(E),D.Lt);G+=256u){let H=Ye(E)- 1u - G;let I=HC(D,E,H);for(var J=1u;J < F.P;J++){if RB(I,Pb(F.S+J,F.P - J)){if FG(D,E,H,Pb(F.S,J)){atomicMax(&Aa[C.Dd.Ev+C.Kf],H+1u);}}}}}





fn Hn(Za:Ge,A:u32)-> Pb{let B=L[Za.S+A];return Pb(Za.S+B,L[Za.S+A+1u]- B);}

fn Kv(A:Cc,B:u32,C:u32)-> vec2<u32>{let D=A.Dl+B;let E=vec2(L[D],L[D+1u]);return select(E,E.yy,(E.x&C)!= 0u)& vec2(~2147483648u);}

fn Jv(A:u32)-> u32{return(L[A/4u]>>(A%4u*8u))& 255u;}

struct Od{Ba:Oc,Va:array<Il>}

const Kr=64u+1u;

var<workgroup> Lx:array<u32,Kr>;

var<workgroup> Up:array<atomic<u32>,Kr>;

var<workgroup> Yo:array<atomic<u32>,2>;

fn Fu(A:Il,B:u32)-> u32{return A.Wa+B*12u+8u;}

fn GL(A:Il,B:Db,C:bool,D:u32)-> Tc{let E=B.Qa;var F=0u;if T(A.Da,262144u){if Mc(C&((E.Bc==0u)|(E.Bc==10u)),D){let G=Cb(A.Ca,E.V,0u,Na);let Ra=E.V - Uw(Ss(B,G,D),B);F=Yd(By(G,B.Ab,min(Ra,256u),D),D);}}let H=select(E.V - E.Ic,0u,T(A.Da,1u));return Tc(0u,F << 14u,E.mu,H);}

fn JG(A:Il,B:Tc,C:bool,D:u32){for(var E=D;!C&(E < A.Bi);E+=256u){var F=B;F.Bc|=select(7u,8u,E==0u);Xs(U.Ba.Ra,A.Sq+E,F);Tq(A.Xh+E*4u,F);K[Fu(A,E)]= select(4294967295u,0u,E==0u);}if D==0u{K[A.Jp]= 0u;Xt(C);}}

fn CH(A:Tc,B:N,C:u32,D:u32,E:u32)-> bool{if E < Kr{let F=Xg(A)&((A.Bc&255u)== 0u);Lx[E]= select(4294967295u,A.Lc,F);atomicExchange(&Up[E],4294967295u);}if E < 2u{atomicExchange(&Yo[E],0u);}workgroupBarrier();if(C!=4294967295u)&(Lx[D]== C){atomicMin(&Up[D],E);}workgroupBarrier();if atomicLoad(&Up[D])== E{atomicOr(&Yo[(E - 1u)/ 32u],1u <<((E - 1u)% 32u));}workgroupBarrier();return all((B&~N(atomicLoad(&Yo[0]),atomicLoad(&Yo[1])))== Na);}

fn KG(A:Il,B:u32,C:u32){let D=Yd(B,C);if B > 0u{K[Fu(A,B)]= C - 1u;}if(C==0u)|((C > D)&(C < A.Bi)){K[Fu(A,C)]= select(4294967295u,D,C==0u);}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let Wb=Td();let X=Af(C.Ca);let D=min(B,C.Bi - 1u);let E=C.Xh+D*4u;var F=Qz(E);let Wa=Pz(C.Wa+D*12u);let G=Pz(C.Wa+(max(D,1u)- 1u)* 12u);let H=select(Na,Wa.Hh,D > 0u);let I=select(0u,G.WI+1u,D > 0u);let J=Dj(H);let M=T(C.Da,1u);let O=!M&(X.Qa.Bc!=0u);let R=T(C.Da,2u)& !O&(Wa.ZG!=0u);let Q=R|T(C.Da,2097152u|131072u);let Ja=GL(C,X,Q,B);if T(C.Da,131072u){JG(C,Ja,Wb,B);return;}if Q{F=Ja;F.Bc|=select(X.Qa.Bc,6u,R);}else if !M{var mu=X.Qa.mu;let Ka=Xg(F)&(Zt(X,J)== 0u);if T(C.Da,32u)&(Ka|(D > 0u)){mu=K[C.Xh+select(I,D,Ka)* 4u+2u];}F.mu=mu;F=Zk(X,J,F);}let Tb=select(4294967295u,G.Ux,(D > 0u)&(D==B)&(Wa.AH==0u));let Ub=CH(F,H,Tb,I,B)&(D==B);if T(C.Da,4194304u){KG(C,select(0u,J,Ub&Xg(F)),B);}storageBarrier();if Wb|(B >= C.Bi){return;}if !Ub{F=Tc(0u,7u,0u,0u);}GB(C.Ca,X,F);if Ub&(atomicLoad(&Up[D])== 4294967295u){if !M&!Q{FB(C.Ca,X,F);}let Ob=select(select(4294967295u,G.Ux,D > 0u),F.Lc,Xg(F));K[C.Jp]= select(Ob,0u,Ob==4294967295u);Ly(C.Wi,C.Ca,X,Ob,F.Ld,U.Ba.Ua);}if T(C.Da,33554432u)&(D==0u){AC(C.Ca+17u,Wa.Fe);}Xs(U.Ba.Ra,C.Sq+D,F);F.mu=Rx(X,F.mu);Tq(E,F);}





















































struct Sr{Y:u32,Ld:u32}

struct Il{Da:u32,Ca:u32,Sq:u32,Wa:u32,Xh:u32,Bi:u32,Jp:u32,Wi:Sr}

fn AC(A:u32,B:Uc){L[A+0u]= B.Te;L[A+1u]= B.Eg;L[A+2u]= B.Mi;}

struct Lw{Z:u32,Ux:u32,WI:u32,QL:u32,ZG:u32,AH:u32,Hh:vec2<u32>,PL:u32,Fe:Uc}



fn Pz(A:u32)-> Lw{return Lw(K[A+0u],K[A+1u],K[A+2u],K[A+3u],K[A+4u],K[A+5u],vec2<u32>(K[A+6u],K[A+7u]),K[A+8u],Uc(K[A+9u],K[A+10u],K[A+11u]));}

struct Tc{Lc:u32,Bc:u32,mu:u32,Ld:u32}





fn Qz(A:u32)-> Tc{return Tc(K[A+0u],K[A+1u],K[A+2u],K[A+3u]);}

fn Tq(A:u32,B:Tc){K[A+0u]= B.Lc;K[A+1u]= B.Bc;K[A+2u]= B.mu;K[A+3u]= B.Ld;}

fn Wt(A:bool){if !A{L[1u]= Ui;}}

fn Xt(A:bool){K[0u]= Ui+u32(A);Wt(A);}

@group(2)@binding(1)var<storage,read_write> Xe:array<u32>;



fn T(A:u32,B:u32)-> bool{return(A&B)!= 0u;}

fn Zb(A:u32)-> u32{return select(4294967295u,(1u <<(A%32u))- 1u,A < 32u);}

var<workgroup> Wc:array<atomic<u32>,3>;

fn Mc(A:bool,B:u32)-> bool{return Vl(u32(A),B)!= 0u;}

fn MB(La:u32,A:u32){workgroupBarrier();Mq(La,A);workgroupBarrier();}

fn Vi(A:u32)-> u32{return Sj[A/4u][A%4u];}

fn Tj(A:u32){if A < 3u{atomicExchange(&Wc[A],0u);}}

fn Cm(A:u32){workgroupBarrier();Tj(A);workgroupBarrier();}

fn Eq(Es:u32,A:u32){if A!=0u{atomicMax(&Wc[Es],A);}}

fn Yd(A:u32,B:u32)-> u32{Cm(B);return Pp(A);}

fn Pp(A:u32)-> u32{Eq(0u,A);workgroupBarrier();return atomicLoad(&Wc[0]);}

fn Zt(A:Db,B:u32)-> u32{let C=A.Qa;let D=select(0u,5u,C.V+B >= C.Jx);let E=select(D,2u,C.V+B - C.Ic >= A.Ab.Yz);return select(C.Bc,E,C.Bc==0u);}

fn Rx(A:Db,B:u32)-> u32{return select(B,A.Ab.NK,B==0u);}

fn Ro(A:Cb,B:u32,C:u32,Ra:Pb)-> bool{var D=Ra.P <= C - B;for(var E=0u;D&(E < Ra.P);E+=4u){let F=min(vec4(E+1u)+ Gd,vec4(Ra.P));let G=Ra.S+Ra.P - F;D=all(Ap(A,C - F)== vec4(L[G.x],L[G.y],L[G.z],L[G.w]));}return D;}

fn GA(A:u32,B:u32,C:u32)-> u32{let Y=Ng(A,max(B,1u)- 1u);return select(0u,Y,(B > 0u)&(Y < C));}





fn Om(A:Uc)-> bool{return(A.Eg!=0u)&(A.Mi==0u);}

fn Uw(A:Uc,B:Db)-> u32{return select(max(A.Mi/2u - A.Mi%2u,B.Qa.Ic),A.Te,Om(A));}

fn Dp(Eh:Pb,A:u32)-> bool{var B=Eh.S;for(var C=Eh.P;C > 1u;C-=C/2u){B+=select(0u,C/2u,L[B+C/2u]<= A);}return(Eh.P!=0u)&(L[B]== A);}

fn TE(A:Db,B:Cb,C:u32,D:u32)-> u32{let E=A.Ab.Qk;var F=4294967295u;for(var G=1u;G < E.P;G++){if Ro(B,C,D,Hn(E,G)){F=min(F,2u*D+u32(G!=1u));}}if D <= A.Qa.Ic{F=select(F,2u*D,Dp(A.Ab.Pj,Mg(B,D - 1u)));}return F;}

fn Ss(A:Db,B:Cb,C:u32)-> Uc{var D=A.Fe;if D.Eg > D.Te{D=Uc();}let E=select(Ye(B),0u,A.Ab.Qk.P==0u);var F=0u;for(var G=D.Te+1u+C;G <= E;G+=256u){F=select(F,G,Ro(B,0u,G,Hn(A.Ab.Qk,0u)));}F=max(Yd(F,C),D.Eg);let H=(F==D.Eg)&(D.Mi!=0u)&(D.Mi/2u <= D.Te);var I=4294967295u;for(var G=max(D.Te,F)+ 1u+C;(F!=0u)& !H&(I==4294967295u)&(G <= E);G+=256u){I=TE(A,B,F,G);}I=~Yd(~I,C);return Uc(Ye(B),F,select(select(I,0u,I==4294967295u),D.Mi,H));}

var<workgroup> Cl:array<atomic<u32>,256u/4u>;

const Rg=16u;

var<workgroup> Ys:array<atomic<u32>,256u/Rg>;

var<workgroup> Hm:array<atomic<u32>,64u+1u>;



fn PE(A:Cc,B:u32)-> u32{var C=B;var D=0u;var E=true;while(E&(D < 256u)){let F=atomicLoad(&Ys[D/Rg]);E=C >= F;C-=select(0u,F,E);D+=select(0u,Rg,E);}var G=0u;for(E=D < 256u;E;D++){G=Vi(D);E=C >=(G&Zb(12u));C-=select(0u,G&Zb(12u),E);}var Gx=255u;if G!=0u{Gx=Jv(Uq(A,G >> 12u).y - 1u - C);}return Gx;}

fn VG(A:Cc,B:u32,C:u32)-> bool{var D=true;for(var E=0u;D&(E < C);E+=16u){let F=min(E/4u+Gd,vec4((C - 1u)/ 4u));let G=A.Lk.S+B - 4u*F;let H=vec4(atomicLoad(&Cl[F.x]),atomicLoad(&Cl[F.y]),atomicLoad(&Cl[F.z]),atomicLoad(&Cl[F.w]));let I=32u - 8u*min(C - 4u*F,vec4(4u));D=all(((vec4(L[G.x],L[G.y],L[G.z],L[G.w])^ H)>> I)== vec4(0u));}return D;}

fn By(A:Cb,B:Cc,Ra:u32,C:u32)-> u32{let IF=Ye(A);var D=0u;if C < Ra{let Y=Mg(A,IF - 1u - C);let E=Uq(B,Y);D=(Y << 12u)|(E.y - E.x);}if C < 256u/4u{atomicExchange(&Cl[C],0u);}if C < 256u/Rg{atomicExchange(&Ys[C],0u);}MB(D,C);atomicAdd(&Ys[C/Rg],D&Zb(12u));workgroupBarrier();if C < B.BI{atomicOr(&Cl[C/4u],PE(B,C)<<(24u - C%4u*8u));}workgroupBarrier();var F=0u;for(var Nf=C;Nf < B.Lk.P;Nf+=256u){let G=Ay(B,Nf);let Um=Jz(G);if !T(G,256u)& VG(B,Nf,Um){atomicOr(&Hm[Nf/32u],1u <<(Nf%32u));F=max(F,Um);}}return F;}

fn Uq(A:Cc,B:u32)-> vec2<u32>{return Kv(A,B,A.SG);}

fn Ay(A:Cc,Nf:u32)-> u32{return L[A.Lk.S+A.Lk.P+Nf];}

fn Jz(A:u32)-> u32{return A >> 9u;}

fn Xg(A:Tc)-> bool{return T(A.Bc,256u);}

fn Zk(A:Db,B:u32,Wg:Tc)-> Tc{let C=Zt(A,B);var D=Tc(0u,C,Wg.mu,A.Qa.V+B - A.Qa.Ic);if C==0u{D.Lc=Wg.Lc;D.Bc=Wg.Bc;}else if C==10u{D.Bc|=Wg.Bc&~Zb(14u);}if Xg(D){D.Ld++;let E=(D.Bc >> 11u)& 3u;var F=select(select(0u,10u,E==1u),9u,E==2u);F=select(F,2u,D.Ld >= A.Ab.Yz);D.Bc|=select(F,1u,E==3u);}return D;}

fn Rn(A:Tc)-> u32{return select(0u,A.Lc,Xg(A));}

fn GB(A:u32,B:Db,C:Tc){if Xg(C){let Dg=Cu(A,B.Qa.Ic+C.Ld - 1u);Of[Dg]= C.Lc;Of[Dg+256u]= C.mu;}}

fn FB(A:u32,B:Db,C:Tc){L[A+0u]= C.Bc&255u;L[A+1u]= B.Qa.Ic+C.Ld;L[A+2u]= C.mu;}

fn Xs(Ra:Eo,A:u32,B:Tc){if Ra.S!=4294967295u{Xe[Ra.S+A*Ra.On]= Rn(B);}}

@group(2)@binding(2)var<storage,read_write> AK:array<u32>;

@group(2)@binding(3)var<storage,read_write> AL:array<u32>;

fn My(A:u32,La:u32){let B=A >> 30u;let C=A&Zb(30u);if B==0u{Xe[C]= La;}else if B==1u{AK[C]= La;}else if B==2u{AL[C]= La;}}

fn Ly(Wi:Sr,A:u32,B:Db,C:u32,D:u32,E:u32){if(Wi.Y&Wi.Ld)!= 4294967295u{var F=C;if F==4294967295u{F=GA(A,B.Qa.V,E);}My(Wi.Y,F);My(Wi.Ld,D);}}

struct Od{Ba:Oc,Va:array<ZC>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=A.x*256u+B;if Td()|(D >= C.P){return;}let E=C.Ty.S+D*C.Ty.On;let F=C.PA.S+D*C.PA.On;if C.Fm==1u{Xe[F]= K[E];}else if C.Fm==0u{K[E]= Kc[F];}else if C.Fm==2u{Xe[E]= Kc[F];}else if C.Fm==5u{let G=K[C.OJ+D*4u+1u];Xe[F]= select(0u,K[E],T(G,256u));}else{let Qa=Oz(E);let H=GA(E,Qa.V,U.Ba.Ua);Xe[F]= select(H,Qa.V - Qa.Ic,C.Fm==4u);}}











struct ZC{Fm:u32,PA:Eo,Ty:Eo,P:u32,OJ:u32}

fn Oz(A:u32)-> Bo{return Bo(L[A+0u],L[A+1u],L[A+2u],L[A+3u],L[A+4u]);}



var<workgroup> Ps:atomic<u32>;

var<workgroup> Ki:atomic<u32>;

var<workgroup> Lh:array<atomic<u32>,2>;

fn Vz(A:Cc)-> Pb{return Pb(A.Pj.S,select(0u,A.Pj.P,A.Rt > 0u));}

fn Wz(A:Cc,B:u32)-> vec2<u32>{let Xi=Vz(A);let C=select(vec2(A.BC.S - Xi.P,Aw),vec2(Xi.S,Zv),B < Xi.P);return vec2(L[C.x+B],C.y);}

fn Kg(A:Bg,B:u32)-> bool{let C=1u <<(B%32u);return !T(atomicOr(&Aa[A.Qd+B/32u],C),C);}

fn Xy(A:Cc,B:u32)-> bool{var C=0u;if(A.Cx!=4294967295u)&(B < U.Ba.Ua){C=L[A.Cx+B/32u];}return T(C,1u <<(B%32u));}

fn Kz(A:Bg,B:Cc,C:u32,D:u32){atomicStore(&Aa[Jf(A,C,0u)],D|select(0u,Yv,Xy(B,D)));atomicStore(&Aa[Jf(A,C,1u)],atomicExchange(&Aa[Ex(A,D)],C));atomicStore(&Aa[Jf(A,C,2u)],0u);atomicStore(&Aa[Jf(A,C,3u)],0u);}

fn Wy(A:Bg,B:Cc,C:u32){if Kg(A,C){Kz(A,B,atomicAdd(&Ps,1u),C);}}

fn MK(A:Bg,B:Cc,C:u32,D:u32){for(var E=D;E*32u < C;E+=256u){atomicStore(&Aa[A.Qd+E],0u);}for(var F=D;F <= A.Dx;F+=256u){atomicStore(&Aa[A.Fx+F],4294967295u);}storageBarrier();for(var G=D;G < B.Yl.P;G+=256u){let Y=L[B.Yl.S+2u*G];if Kg(A,Y){Kz(A,B,G,Y);}}storageBarrier();let H=Vz(B).P+B.BC.P;for(var G=D;G < H+B.Bs.P;G+=256u){var Y:u32;if G < H{Y=Wz(B,G).x;}else{Y=Ft(B.Bs,G - H);}Wy(A,B,Y);}storageBarrier();for(var G=D;G < H;G+=256u){let Y=Wz(B,G);atomicOr(&Aa[Jf(A,To(A,Y.x),0u)],Y.y);}}

fn Rw(A:Bg,B:Db,C:u32,D:u32,E:bool){if D < U.Ba.Ua{let Yx=To(A,D);let F=select(4294967295u,1u,E);atomicAdd(&Aa[Jf(A,Yx,2u)],F);atomicAdd(&Aa[Jf(A,Yx,3u)],select(0u,F,Dt(B,C)));}}

fn SE(A:Vj,B:u32,C:u32){let D=B*select(1u+4u,1u,A.Su==A.Dd.Gn);for(var E=0u;(A.Qi!=4294967295u)&(E <= A.Th - A.Kf);E++){for(var F=C;F < D;F+=256u){let G=select(A.Dd.Gn - B,0u,F < B);atomicStore(&Aa[A.Qi+E*A.Su+G+F],0u);}}}

fn Qx(A:Db,B:u32)-> u32{return min(An(A,B),Zq(B,A.Ab.Nt));}

fn UJ(A:u32,B:u32)-> u32{return B - min(A,B);}

const ED=1u << 24u;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=select(B,ED,Td());let D=U.Va[A.y];let E=D.Dd;let X=Af(D.Ca);let F=X.Ab;let V=X.Qa.V;let G=Cb(D.Ca,V,D.Wa,~Na);let H=Qx(X,V);let I=V+D.Th;var J=X.Ke;var M=UJ(H,min(Qx(X,J.V),J.Lf));let O=min(J.If+M+I - max(J.Lf,H),U.Ba.Ua)<= E.Gn;let R=(J.Sn==D.Sn)& O&(J.Lf >= J.Nu);if !R{J=Kl();J.If=F.Yl.P;M=0u;}let Q=J.V - J.Lf;let Ja=An(X,J.V);if(C < Q)&(J.Lf+C >= Ja){let Ka=J.Lf+C;Rw(E,X,Ka,atomicLoad(&Aa[E.EB+Ka%256u]),false);}if C==0u{atomicExchange(&Ps,J.If);atomicExchange(&Ki,select(0u,J.Ki,Q==0u));atomicExchange(&Lh[0],0u);atomicExchange(&Lh[1],0u);}storageBarrier();if Mc(!R,B){MK(E,F,U.Ba.Ua,C);}let Tb=max(J.Nu,Zq(V,256u));let Ub=max(Zq(J.Lf,select(0u,F.Lt,Q!=0u)),H);for(var Ob=C;Ob < M+I - Ub;Ob+=256u){let Ka=select(Ub - M,H,Ob < M)+ Ob;let Y=Mg(G,Ka);if Y < U.Ba.Ua{Wy(E,F,Y);}if(Ka >= Tb)&(Ka < V){atomicStore(&Aa[E.EB+Ka%256u],Y);}if Xy(F,Y){if Ka < V{atomicMax(&Ki,Ka+1u);}else{atomicOr(&Lh[(Ka - V)/ 32u],1u <<((Ka - V)% 32u));}}}storageBarrier();workgroupBarrier();let S=An(X,V);let Ne=min(vec2(S,Ja),vec2(J.Lf));let Nk=V - max(J.Lf,S);for(var Ek=C;Ek < Nk+Hi(Ne.x,Ne.y);Ek+=256u){let Ka=select(min(Ne.x,Ne.y)+ Ek - Nk,V - 1u - Ek,Ek < Nk);Rw(E,X,Ka,Ng(D.Ca,Ka),(Ek < Nk)|(Ne.x < Ne.y));}let Rz=atomicLoad(&Ps);SE(D,Rz,C);if(F.Rq.P!=0u)&(C <= D.Th){atomicStore(&Aa[E.Ev+C],0u);}if C==0u{let Ke=Kl(D.Sn,V,V,J.Lf,Q,Tb,Rz,atomicLoad(&Ki),N(atomicLoad(&Lh[0]),atomicLoad(&Lh[1])));QK(D.Ca+5u,Ke);}}









fn QK(A:u32,B:Kl){L[A+0u]= B.Sn;L[A+1u]= B.V;L[A+2u]= B.Lf;L[A+3u]= B.Ga;L[A+4u]= B.Ou;L[A+5u]= B.Nu;L[A+6u]= B.If;L[A+7u]= B.Ki;L[A+8u]= B.Lh.x;L[A+9u]= B.Lh.y;}

fn Zq(A:u32,B:u32)-> u32{return A - min(A,B);}

fn An(A:Db,B:u32)-> u32{let C=select(0u,A.Qa.Ic,A.Ab.HK!=0u);return max(Zq(B,A.Ab.Bq),C);}

fn Hi(A:u32,B:u32)-> u32{return max(A,B)- min(A,B);}

const Zv=1u << 31u;

const Yv=1u << 30u;

const Aw=1u << 29u;

var<workgroup> Vp:array<vec3<u32>,64u>;

var<workgroup> BB:array<u32,256u+64u>;



var<workgroup> Hp:array<atomic<u32>,(64u << 3u)>;

const Jr=(1u << 12u)- 1u;

fn YB(A:Vj,B:u32,C:u32){let D=C&Jr;Mt(A,U.Ba.Ua,B+1u,C >> 12u,select(D,4294967295u,D==Jr));}

fn HH(A:u32,B:u32,C:u32)-> u32{let Bb=(A << 3u)|((B*2654435761u)>>(32u - 3u));let D=(B << 12u)| min(C,Jr);var E=atomicLoad(&Hp[Bb]);if E < D{E=atomicMax(&Hp[Bb],D);}return select(min(E,D),0u,(E >> 12u)== B);}

fn NB(A:N,B:u32,C:u32,D:u32)-> u32{var Y=BB[D+64u - B];if B >= C{var E=B - C;if Dj(A)+ Hj(A)!= 64u{E=Yt(A,E);}Y=Vp[E].x;}return Y;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let D=X.Qa.V;let E=A.x*256u+B+1u;let F=!Td()&(E <= min(X.Ab.Nt,D+C.Th));if B < C.Th{Vp[B]= vec3(Ls(C.Wa,B),Xl(C.Wa,B+1u));}for(var G=B;G < 256u+64u;G+=256u){let H=max(A.x*256u+G+1u,64u+1u)- 64u;BB[G]= Ng(C.Ca,D - min(H,D));}for(var Bb=B;Bb <(C.Th << 3u);Bb+=256u){atomicExchange(&Hp[Bb],0u);}let I=atomicLoad(&Aa[C.Dd.Xz+select(0u,E - 1u,F)]);workgroupBarrier();var J=Na;for(var M=0u;F&(M < C.Th);M++){let O=Vp[M].yz;let R=Dj(O);if(E >= D+R)|(NB(O,R - 1u,E,B)!= Vp[M].x){J|=Ee(Zd,M);}var Q=R+I;if any((J&O)!= Na){Q=Dj(Jc(O,63u - Hj(J&O)))- 1u;}let Pi=HB(X.Ab,D+R,E,Q);if(Pi!=0u)&(E <= D+R)&(M+1u >= C.Kf){let Y=NB(O,R,E,B);var Ja=0u;if Y < U.Ba.Ua{Ja=HH(M,Y,Pi);}if Ja!=0u{YB(C,M,Ja);}}}workgroupBarrier();for(var Bb=B;Bb <(C.Th << 3u);Bb+=256u){let Ka=atomicLoad(&Hp[Bb]);if Ka!=0u{YB(C,Bb >> 3u,Ka);}}}

const Zd=N(1u,0u);

fn Jc(A:N,B:u32)-> N{let C=B&31u;let D=A.y >> C;return select(N((A.x >> C)|((A.y << 1u)<<(31u - C)),D),N(D,0u),B >= 32u);}

fn HB(A:Cc,B:u32,C:u32,D:u32)-> u32{let E=min(D,A.Ms - min(C,A.Ms));let F=(A.Ut!=0u)&(D+1u >= A.Ut);let G=(E >= A.Oo)&(C < min(B,A.Ms));return select(select(0u,E+1u,G),4294967295u,F);}

struct Od{Ba:Oc,Va:array<Er>}

fn EI(A:Fa,B:Dr,C:u32)-> vec4<u32>{let D=Rf(B.Wx,B.Gt,T(C,1u));let E=FA(Rf(B.Ln,A.Xa,T(C,1u)));return YF(Ha(Iy(A.Ia,Rf(D,E,T(C,2u)))),C);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}let E=U.Va[A.y+B/256u].Is;let F=Wp(D);var G=Wm(D,B);if E.Xa.Ya!=0u{G.Vf=C.Vf;G.Xa=E.Xa;}let H=EI(G,E,B);let I=Vg(G,Id(H.x));G=Vg(I,Id(H.y));var J:Fo;if E.Wd!=4294967295u{J=ML(D,Z,I,Uu(Ha(G.Ia),E.Ln,H.z),E.Wd,B);}var Ad=Mr(Na,Na,false,true);let M=(E.Gt.Sc!=0u)&(E.Xa.Ya==E.Ln.Ya)&(E.Xa.Hb==E.Ln.Hb);let O=II(U.Ba.Va,J.Zo&M,J.Wq);var R=GF(Z,D.Rc,G,Uu(Ha(G.Ia),G.Xa,H.w),F);loop{G.Pg=PG(R,O,B);if Mc((E.Wd==4294967295u)| !Am(G.Ac)| all(G.Pg==G.Ia),B){break;}Ad=FL(Ad,J,G.Pg,B);if Mc(Ad.At,B){break;}G.Sa=Fb(G.Pg,Zd);R.Ga.Sa=G.Sa;}let Q=U.Va[Vl(A.y,B)];Ts(U.Ba,Q,G,G.Pg,B);if T(D.Da,512u){Xk(Q.Eb,G,B);}}













































































const JD=14436148i;

const KD=-26336846i;

const LD=37958805i;

const MD=3958058i;

const ND=52511337i;

const OD=128582691i;

const PD=387291450i;

const QD=1549082005i;

struct Yb{Da:u32,Z:u32,Wa:u32,Xh:u32,Ai:u32,Bt:u32,PI:u32,Tg:u32,Dh:u32,Jd:u32,Rc:u32,Ed:u32,Ul:u32,Gc:u32,Yu:u32,Xu:u32,Vf:W,Xa:W}

struct Dr{Wx:W,Gt:W,Wd:u32,Ln:W,Xa:W}

struct Er{Eb:Yb,Ca:u32,Yc:u32,Sq:u32,Jp:u32,Wi:Sr,k:u32,Nb:u32,Vf:W,Is:Dr}



struct Ql{Zy:u32,Ld:u32,mu:u32,Ul:u32}





fn VH(A:u32)-> Ql{return Ql(K[A+0u],K[A+1u],K[A+2u],K[A+3u]);}



struct Pd{Ia:vec2<u32>,As:u32,Nc:u32}



fn It(A:u32)-> Pd{return Pd(vec2<u32>(K[A+0u],K[A+1u]),K[A+2u],K[A+3u]);}

struct Co{Oi:u32,Mh:u32,Jh:u32,Ae:vec2<u32>,Al:vec2<u32>}

struct Fa{Ac:vec2<u32>,Ia:vec2<u32>,Sa:vec2<u32>,Mh:u32,Vf:W,Xa:W,Nb:u32,Oa:u32,Sd:u32,mu:u32,Pg:vec2<u32>,Vb:Co}

fn Kp(A:u32)-> Fa{return Fa(vec2<u32>(K[A+0u],K[A+1u]),vec2<u32>(K[A+2u],K[A+3u]),vec2<u32>(K[A+4u],K[A+5u]),K[A+6u],W(K[A+7u],i32(K[A+8u]),K[A+9u]),W(K[A+10u],i32(K[A+11u]),K[A+12u]),K[A+13u],K[A+14u],K[A+15u],K[A+16u],vec2<u32>(K[A+17u],K[A+18u]),Co(K[A+19u],K[A+20u],K[A+21u],vec2<u32>(K[A+22u],K[A+23u]),vec2<u32>(K[A+24u],K[A+25u])));}

fn SK(A:u32,B:Fa){K[A+0u]= B.Ac.x;K[A+1u]= B.Ac.y;K[A+2u]= B.Ia.x;K[A+3u]= B.Ia.y;K[A+4u]= B.Sa.x;K[A+5u]= B.Sa.y;K[A+6u]= B.Mh;K[A+7u]= B.Vf.Ya;K[A+8u]= u32(B.Vf.Hb);K[A+9u]= B.Vf.Sc;K[A+10u]= B.Xa.Ya;K[A+11u]= u32(B.Xa.Hb);K[A+12u]= B.Xa.Sc;K[A+13u]= B.Nb;K[A+14u]= B.Oa;K[A+15u]= B.Sd;K[A+16u]= B.mu;K[A+17u]= B.Pg.x;K[A+18u]= B.Pg.y;K[A+19u]= B.Vb.Oi;K[A+20u]= B.Vb.Mh;K[A+21u]= B.Vb.Jh;K[A+22u]= B.Vb.Ae.x;K[A+23u]= B.Vb.Ae.y;K[A+24u]= B.Vb.Al.x;K[A+25u]= B.Vb.Al.y;}

struct Pa{WG:bool,S:u32,Ua:u32,Ib:u32,Jd:u32,Ed:u32,LC:u32}

fn Ch(A:Oc,B:Yb)-> Pa{var C=B.Z;if T(B.Da,4u){C=K[B.Wa+0u];}let D=C - A.Rj.Kf;let E=B.Ed==4294967295u;return Pa(D < A.Rj.Ru,A.Rj.S+D*A.Rj.On,A.Ua,A.Ib,B.Jd,select(B.Ed,B.Jd,E),select(0u,4294967295u,E));}

fn Yg(A:Oc,B:Yb,C:Pa,D:u32)-> bool{var E=B.Z - A.Rj.Kf < A.Rj.Ru;if T(B.Da,4u){E=Mc(C.WG,D);}return E;}

@group(2)@binding(0)var<storage,read> Oq:array<vec4<u32>>;

fn Ah(A:u32)-> u32{return Kh(Oq[A/4u],A);}

const Aj=23u;

const Fi=(~2147483648u >> Aj)<< Aj;

const Ag=2147483648u|Fi;

fn Wf(A:u32)-> u32{return A;}

fn EA(Jj:u32)-> u32{return Jj;}

fn Ku(A:Pa,B:u32)-> u32{let C=A.S+min(B,A.Ua - 1u);return(Ah(C/2u)>>(C%2u*16u))<< 16u;}

fn Mn(A:vec2<u32>)-> vec4<u32>{return vec4(A.x << 16u,A.x&4294901760u,A.y << 16u,A.y&4294901760u);}



struct Kb{Rb:vec4<u32>,Dc:vec4<u32>}

fn Md(A:Pa,B:u32)-> Kb{let C=Oq[(A.S+min(B,A.Ua - 1u))/ 8u];return Kb(Mn(C.xy),Mn(C.zw));}

fn Ue(A:Kb,B:u32)-> Kb{let C=vec4(Ag);return Kb(select(C,A.Rb,Xd(B,0u)),select(C,A.Dc,Xd(B,4u)));}

fn Ri(A:Pa,B:u32)-> u32{return Zg(Wf(Ku(A,B)));}

fn Nh(A:Pa,B:u32)-> u32{return Zb(A.Ua - min(B,A.Ua));}

fn Tn(A:Pa,B:u32)-> u32{return((K[A.Ed+B/32u]| A.LC)>>(B%32u))& Nh(A,B);}

fn PC(A:Pa,B:u32)-> Ma{return Bb(select(0u,Ri(A,B),T(Tn(A,B),1u)),B);}

fn Cf(Da:vec4<bool>,A:u32)-> u32{let B=select(vec4(0u),vec4(1u << A)<< Gd,Da);return B.x|B.y|B.z|B.w;}

fn Xd(A:u32,B:u32)-> vec4<bool>{return(vec4(A)&(vec4(1u << B)<< Gd))!= vec4(0u);}

fn Jm(A:vec4<f32>)-> f32{return A.x+A.y+A.z+A.w;}

fn YF(La:u32,A:u32)-> vec4<u32>{Mq(La,A);workgroupBarrier();let B=vec4(Vi(0u),Vi(1u),Vi(2u),Vi(3u));workgroupBarrier();return B;}

fn Xr(Es:u32,A:u32){if A!=0u{atomicAdd(&Wc[Es],A);}}

fn Ci(A:N,B:u32,C:u32)-> vec3<u32>{Cm(C);return Op(A,B);}

fn Op(A:N,B:u32)-> vec3<u32>{Eq(1u,A.y);Eq(2u,B);workgroupBarrier();let C=atomicLoad(&Wc[1]);Eq(0u,select(0u,A.x,A.y==C));workgroupBarrier();return vec3(atomicLoad(&Wc[0]),C,atomicLoad(&Wc[2]));}



fn Di(A:N,B:u32)-> N{Cm(B);Xr(0u,A.x&Zb(22u));Xr(1u,Jc(A,22u).x&Zb(22u));Xr(2u,Jc(A,2u*22u).x);workgroupBarrier();let C=Ee(N(atomicLoad(&Wc[1]),0u),22u);let D=Ee(N(atomicLoad(&Wc[2]),0u),2u*22u);return Fb(N(atomicLoad(&Wc[0]),D.y),C);}

fn UC(A:f32,B:u32)-> f32{const Ur=f32(1u << 11u);const Iw=f32(1u << 23u);Cm(B);if A > 0.0{atomicAdd(&Wc[0],u32(A*Ur));atomicAdd(&Wc[1],u32(fract(A*Ur)* Iw));}workgroupBarrier();return(f32(atomicLoad(&Wc[0]))+ f32(atomicLoad(&Wc[1]))/ Iw)/ Ur;}

const Vn=Co(0u,4294967295u,0u,Na,Na);

fn IJ(A:u32,B:bool,C:Ma,D:u32)-> vec2<u32>{let E=T(A,16u)&(D!=0u);let F=select(select(0u,3u,Ha(C)== 0u),4u,E);let G=F|1024u|select(0u,512u,D!=0u);return vec2(select(0u,~D,E),select(7u,G,B));}

fn Am(Ac:vec2<u32>)-> bool{return(Ac.y&255u)== 0u;}

fn Yq(A:Yb,B:u32)-> Fa{let Ai=VH(A.Ai);let C=It(A.Tg+min(B,A.Dh - 1u)* 4u);let Aa=B < A.Dh;Tj(B);workgroupBarrier();let Vc=Op(select(Na,C.Ia,Aa),select(0u,C.As,Aa));let D=Ha(Vc.xy)>= 4294967294u;let E=Ma(Vc.x,select(Vc.y,select(0u,2147483648u,Vc.y==4294967295u),D));let Ac=IJ(A.Da,Ai.Zy!=0u,E,Vc.z)| vec2(0u,select(0u,16384u,D));let F=Id(8388609u);let G=select(vec2(A.Ul,select(Ai.Ul,0u,T(A.Da,4096u))),vec2(A.Tg+A.Dh*4u,1u),D);return Fa(Ac,Pc(E,F),F,4294967295u,A.Vf,A.Xa,G.x,select(0u,G.y,Am(Ac)),u32(Am(Ac)& !D),Ai.mu,Na,Vn);}

fn Wm(A:Yb,B:u32)-> Fa{var C:Fa;if T(A.Da,1024u){C=Kp(A.Bt);}else{C=Yq(A,B);}return C;}

fn Xk(A:Yb,B:Fa,C:u32){storageBarrier();if C==0u{SK(A.PI,B);}}

fn Wp(A:Yb)-> Xb{return Xb(N(A.Yu,A.Xu),K[A.Ai+1u]);}

fn Vg(A:Fa,B:Ma)-> Fa{var C=A;C.Sa=Pc(A.Sa,Uh(B,A.Ia));return C;}

fn Iy(A:Ma,B:W)-> Ma{var C=8388609u;if B.Sc==0u{C=Qm(Ha(A),B);}return Id(C);}

fn Vq(A:vec2<u32>,B:u32)-> vec2<u32>{let C=A.x+A.y;return vec2(C,((A.y << B)|(A.y >>(32u - B)))^ C);}

fn Pn(A:vec2<u32>,B:vec4<u32>)-> vec2<u32>{return Vq(Vq(Vq(Vq(A,B.x),B.y),B.z),B.w);}

fn DL(A:vec2<u32>,B:vec2<u32>)-> vec2<u32>{let C=vec4(13u,15u,26u,6u);let D=vec4(17u,29u,16u,24u);let E=A.x^A.y^466688986u;var F=Pn(B+A,C)+ vec2(A.y,E+1u);F=Pn(F,D)+ vec2(E,A.x+2u);F=Pn(F,C)+ vec2(A.x,A.y+3u);F=Pn(F,D)+ vec2(A.y,E+4u);return Pn(F,C)+ vec2(E,A.x+5u);}

fn KC(A:N)-> N{return N((A.x&~31u)| 16u,A.y);}

const Cw=N(2u,0u);

const Wv=58u - 24u - 32u;

fn Vt(A:u32)-> u32{let B=i32(~A >> 8u);return select((1354760192u - bitcast<u32>(f32(B)))<< 1u,1073741824u,B==0);}

fn Yk(A:u32,B:u32)-> u32{return 1073741824u - A+B;}

struct Xb{BK:N,Ld:u32}

fn Uk(A:Xb,B:u32)-> N{return DL(A.BK,vec2(A.Ld,B));}

fn JC(Kj:Xb,A:u32)-> u32{var B:N;var C=Na;var D=false;for(var E=0u;E < 3u;E++){let Qd=Uk(Kj,select(268435456u+A,0u+A/32u,E==0u));B=Sp(select(KC(Qd),Pc(C,Cw),E==2u));D|=(E==0u)&(A%32u==Qd.x%32u);let F=select(B,Na,D);C=Fb(C,select(F,Jc(B,countTrailingZeros(32u)),E==0u));}return B.y >> Wv;}

fn Fb(A:N,B:N)-> N{let C=A.x+B.x;return N(C,A.y+B.y+u32(C < A.x));}

fn Cd(A:N,B:N)-> N{return N(A.x - B.x,A.y - B.y - u32(A.x < B.x));}

fn Lb(A:N,B:N)-> bool{return(A.y < B.y)|((A.y==B.y)&(A.x < B.x));}

fn Pc(A:N,B:N)-> N{return select(A,B,Lb(A,B));}

fn Uh(A:N,B:N)-> N{return select(B,A,Lb(A,B));}

fn St(A:N,B:u32)-> vec3<u32>{let C=Bf(A.x,B);return vec3(C.x,Fb(Bf(A.y,B),N(C.y,0u)));}

alias Ma=N;

fn Zg(A:u32)-> u32{let B=select(A|2147483648u,0u - A,A >= 2147483648u);let C=B - 8388609u <= 2147483648u+2139095040u - 8388609u;return select(0u,min(B,2147483648u+2139095039u),C);}

fn Jk(A:u32)-> u32{let Qd=select(A - 2147483648u,2147483648u|(2147483648u - A),A < 2147483648u);return select(Qd,2147483648u|2139095040u,A==0u);}

fn Bb(A:u32,B:u32)-> Ma{return Ma(~B << 12u,A);}

fn Ha(at:Ma)-> u32{return at.y;}

fn Ff(at:Ma)-> u32{return ~at.x >> 12u;}

fn Id(A:u32)-> Ma{return Ma(0u,A);}

fn Rf(A:W,B:W,C:bool)-> W{return W(select(A.Ya,B.Ya,C),select(A.Hb,B.Hb,C),select(A.Sc,B.Sc,C));}

fn Gm(A:u32)-> vec2<u32>{let B=max(A >> 23u,1u);return vec2(A -((B - 1u)<< 23u),B);}

fn Qc(Fc:u32)-> W{let Sb=Gm(Hi(Fc,2147483648u));return Zh(Dn(Sb.x,i32(Sb.y)- 150),Fc < 2147483648u);}

fn DB(A:W,B:bool)-> u32{let C=A.Hb+158;let D=u32(max(9 - C,8));let E=(A.Ya >> 1u)>> min(D - 1u,31u);let F=select(A.Ya <<((32u - D)& 31u),min(A.Ya,1u),D > 32u);let G=select((F|(E&1u))> 2147483648u,(F!=0u)&(A.Sc==0u),B);let H=min((u32(clamp(C,1,255)- 1)<< 23u)+ E+u32(G),2139095039u);return select(2147483648u+H,2147483648u - H,A.Sc!=0u);}

fn Mu(A:W)-> W{return Zh(A,A.Sc==0u);}

fn Si(A:W,B:W)-> W{let C=(A.Hb < B.Hb)|((A.Hb==B.Hb)&(A.Ya < B.Ya));let D=Rf(A,B,C);let E=Rf(B,A,C);let F=u32(min(D.Hb - E.Hb,63));let G=N(E.Ya << 31u,E.Ya >> 1u);let H=Jc(G,F);let I=N(H.x|u32(any(Ee(H,F)!= G)),H.y);let J=N(D.Ya << 31u,D.Ya >> 1u);let M=select(Cd(J,I),Fb(J,I),D.Sc==E.Sc);return Zh(De(M,D.Hb - 31),D.Sc!=0u);}

fn Df(A:W,b:W)-> W{return Si(A,Mu(b));}

fn Qm(A:u32,B:W)-> u32{return DB(Df(Qc(A),B),true);}

fn Mj(A:u32,B:i32)-> u32{let C=i32(A - 2147483648u);let Sb=Gm(u32(abs(C)));let D=i32(Sb.y)+(B - 150);return((Sb.x << u32(clamp(D,0,31)))>> u32(clamp(-D,0,31)))* u32(sign(C));}

struct Hc{Ia:u32,Xa:W,Uf:i32,Ey:u32,Oe:u32}

fn Bv(A:W)-> i32{return A.Hb+32+i32(24u);}

fn FA(A:W)-> W{return W(2147483648u,-Bv(A),0u);}

fn Uu(A:u32,B:W,C:u32)-> Hc{return Hc(A,B,Bv(B),Mj(A,Bv(B)),C);}

fn Le(A:Hc,B:u32)-> u32{let C=A.Ey - Mj(B,A.Uf);let D=u32(Vh(i32(min(C,~2147483648u)),A.Xa.Ya));return select(min(D,1073741824u),1073741824u,B < A.Oe);}

struct Ak{In:Hc,Ia:f32,Xa:f32,Sm:u32}

fn IB(A:Ak,B:Cg,C:vec4<u32>)-> vec4<f32>{return select(vec4(0.0),Qu(C,A.Ia,A.Xa),Tk(B,C));}

fn Kq(A:Ak,B:Cg,C:Kb)-> vec4<f32>{return IB(A,B,C.Rb)+ IB(A,B,C.Dc);}

fn QJ(A:Ak,B:Cg,C:Pa,D:u32)-> f32{let E=Tn(C,D);var F=Md(C,D);var G=Md(C,D+8u);var H=Md(C,D+2u*8u);var I=Md(C,D+3u*8u);if E!=4294967295u{F=Ue(F,E);G=Ue(G,E >> 8u);H=Ue(H,E >>(2u*8u));I=Ue(I,E >>(3u*8u));}let J=Kq(A,B,F)+ Kq(A,B,G);return Jm(J+Kq(A,B,H)+ Kq(A,B,I));}

fn IL(A:Pa,B:Fa,C:Ak,D:f32,E:u32)-> N{let F=C.Sm!=0u;let G=Ff(B.Sa)/ 32u;var H=Na;var I=D;var J=Fh(A,B);loop{let M=(J.Mb==0u)& J.Cp&(B.Sd!=0u)&(G*32u < A.Ua);J=Wh(J,A,B.Sa,E);let O=(J.Lg - Bh(J.Oa))/ Wn;for(var R=E;F&(R < O);R+=256u){let Jg=Yp[R];let Nc=QJ(C,Ef(Ha(B.Sa)+ u32(Jg > G)),A,Jg*32u);I+=select(Nc,0.0,Jg==G);}for(var R=E;R < J.Oa+select(O,u32(M),F)* 32u;R+=256u){var at:Ma;if R < J.Oa{at=Lp(B.Nb,R);}else{let Q=R - J.Oa;at=PC(A,select(Yp[Q/32u],G,F)* 32u+Q%32u);}if !Lb(at,B.Sa){H=Fb(H,Gl(Le(C.In,Ha(at))));}}if Sh(J,E){break;}}return Di(Fb(H,BG(I)),E);}

fn JI(A:Yb,B:Pa,C:Fa,D:Yf,E:u32)-> f32{var F=0.0;if T(A.Da,2048u)&(E < C.Sd*B.Ib){let Mb=It(A.Tg+E*4u);F=bitcast<f32>(Mb.Nc)* exp2(-Vs(D,vec4(Ha(Mb.Ia))).x);}return F;}

struct Fo{Z:Pa,Ga:Fa,Wd:u32,Rv:Ak,Zo:bool,Wq:f32}

fn ML(A:Yb,B:Pa,C:Fa,D:Hc,E:u32,F:u32)-> Fo{let G=Im(D);let H=!T(C.Ac.y,512u)&(C.Sd!=0u);let Sm=select(0u,RJ(B,G.Ia,G.Xa),H);return Fo(B,Vg(C,Id(D.Oe)),E,Ak(D,G.Ia,G.Xa,Sm),T(A.Da,2048u),JI(A,B,C,G,F));}

struct Mr{Nc:N,Iz:N,Yy:bool,At:bool}

fn FL(A:Mr,B:Fo,at:Ma,C:u32)-> Mr{let D=B.Z;let E=Vg(B.Ga,Fb(at,Zd)).Sa;var Ad=A;let F=Gl(Le(B.Rv.In,Ha(at)));Ad.At=false;while(Mc(!Lb(F,Ad.Iz),C)){let G=select(B.Rv.Sm,0u,Ad.Yy);let H=any(Ad.Nc!=Na);var I=B.Rv;I.Sm=G;var J=B.Ga;J.Sa=select(J.Sa,E,H);var M=0.0;if !H&(G!=0u)& B.Zo{J.Sd=0u;M=B.Wq;}let O=IL(D,J,I,M,C);let R=Cd(Pc(O,Ad.Nc),Uh(O,Ad.Nc));let Q=(G==0u)| Lb(Jc(Pc(O,Ad.Nc),G),R);if Mc(H&Q,C){Ad.At=Lb(O,Ad.Nc);break;}Ad.Nc=Sk(select(B.Wd,2147483648u,H),O);Ad.Yy|=H;if !H{let Ja=select(Jc(O,G),Na,G==0u);let Ka=Cd(O,Uh(O,Fb(Ad.Nc,Ja)));Ad.Iz=Jc(Ka,32u - countLeadingZeros(D.Ua));}}return Ad;}

const Zj=1u << 12u;

const Ow=1.0/f32(1u << 20u);

const Tr=1.0/f32(1u << 24u);

const YC=1.0/f32(1u << 17u);

const Dw=1.0/(f32(1u << 30u)* f32(1u << 30u));

const HD=8.0*Dw;

const Fw=-90 - 31;

struct Yf{Az:bool,Jb:u32,Zc:u32,Ia:f32,Xa:f32}

fn Hy(Xa:W)-> f32{return bitcast<f32>((u32(max(Xa.Hb,Fw)+ 31+126)<< 23u)+(Xa.Ya >> 8u));}

fn Im(A:Hc)-> Yf{let B=A.Xa.Hb >= Fw;let C=select(A.Ia,A.Oe,B);return Yf(B,C,A.Ia,bitcast<f32>(Jk(A.Ia)),Hy(A.Xa));}

fn Ez(A:vec4<u32>)-> vec4<f32>{return bitcast<vec4<f32>>(select(vec4(0u)- A,A^vec4(2147483648u),A >= vec4(2147483648u)));}

fn Vs(A:Yf,B:vec4<u32>)-> vec4<f32>{let Pk=Ez(clamp(B,vec4(A.Jb),vec4(A.Zc)));return bitcast<vec4<f32>>(bitcast<vec4<u32>>(A.Ia - Pk)& vec4(~2147483648u))* A.Xa;}

fn Jn(A:Yf,B:vec4<u32>,Rc:vec4<u32>)-> vec4<u32>{let CF=min(Vs(A,B)* f32(1u << 24u),vec4(f32(1073741824u)));return(1073741824u+Zj)+ Rc - vec4<u32>(vec4<i32>(CF));}

fn Fz(A:Yf,Rd:u32)-> u32{return Zg(bitcast<u32>(A.Ia - f32(Rd)/(A.Xa*f32(1u << 24u))));}

fn Ht(A:Yf,Rd:u32)-> u32{let B=max(Fz(A,Rd+Zj),1u)- 1u;return select(0u,B,A.Az&(Rd < 1073741824u));}

fn MH(A:Yf,B:u32,C:u32)-> u32{return Ht(A,1073741824u+B - min(C,1073741824u+B));}

fn NC(A:vec2<f32>)-> vec2<f32>{return max(vec2(-Ow,Ow)- log2(max(A,vec2(Dw))),vec2(0.0));}

fn RI(A:u32,B:u32,C:u32)-> vec2<u32>{let D=bitcast<f32>(1354760192u -(B&~(2u*32u - 1u))/ 2u)* Tr;let E=NC(1.0 - vec2(D,D*(1.0+YC)+ Tr));let F=NC((vec2(1.0,0.0)+ f32(C >> 8u))* Tr);let G=E/f32(32u)+ select(F,vec2(0.0),A%32u==B%32u);let H=f32(64u - 58u)- log2(clamp(G.yx,vec2(HD),vec2(63.0)));return vec2<u32>(H*f32(1u << 24u))+ vec2(0u,2u*Zj)- Zj;}

fn UI(A:u32)-> u32{let Ug=Vt(A);return Ug - select(countTrailingZeros(32u)<< 24u,0u,Ug==1073741824u);}

fn Km(A:Yf,B:vec4<u32>,Aa:vec4<bool>)-> vec4<f32>{return select(vec4(0.0),exp2(-Vs(A,B)),Aa);}

const Bw=f32(1u << 15u);

const GD=1.0/f32(1u << 7u);

const Hr=1.0/f32(1u << 23u);

const VD=256.0*Hr;

const YD=2.0*Hr;

const RD=4.0*Hr;

const Vv=0.0;

fn Iq(A:vec4<u32>)-> vec4<f32>{return bitcast<vec4<f32>>(A);}

fn Qu(A:vec4<u32>,B:f32,C:f32)-> vec4<f32>{return exp2(fma(Iq(A),vec4(C),vec4(-B*C)));}

fn RJ(A:Pa,B:f32,C:f32)-> u32{let D=min(abs(B),Bw);let E=min(f32(A.Ua)* exp2(1.0 - min(D*C,64.0)),1.0);let F=VD+f32(A.Ib)* YD+C*(D*RD+E*Vv);let G=(abs(B)< Bw)&(C >= GD)&(F < 1.0/8.0);return select(0u,126u -(bitcast<u32>(F)>> 23u),G);}

fn BG(Nc:f32)-> N{let A=Qc(Zg(bitcast<u32>(Nc)));return Jc(N(0u,A.Ya),u32(min(32 - i32(43u)- A.Hb,63)));}

const FD=3.0;

const WC=3.0;

var<workgroup> AB:array<u32,512u>;

var<workgroup> Iu:atomic<u32>;

struct Qg{Z:Pa,Rc:u32,Ga:Fa,In:Hc,Uo:Yf,Kj:Xb}

fn GF(A:Pa,B:u32,C:Fa,D:Hc,E:Xb)-> Qg{return Qg(A,B,Vg(C,Id(D.Oe)),D,Im(D),E);}

struct Jl{at:Ma,Jb:u32,Zc:u32,OA:u32}

struct Cr{ZJ:Gi,Nc:f32}

fn NE(A:Qg,B:u32,C:u32)-> Cr{let D=Ij(A.Z.Jd,A.Z.Ib,B,C);let Rc=Ij(A.Rc,A.Z.Ib,B,C);let E=Ax(D,A.Ga.Sa,B,C)& Zb(A.Z.Ib - B);let F=A.Uo;let G=Gi(select(vec4(0u),Jn(F,D[0],Rc[0]),Xd(E,0u)),select(vec4(0u),Jn(F,D[1],Rc[1]),Xd(E,4u)),select(vec4(0u),Jn(F,D[2],Rc[2]),Xd(E,8u)),select(vec4(0u),Jn(F,D[3],Rc[3]),Xd(E,12u)));let Nd=Km(F,D[0],Xd(E,0u))+ Km(F,D[1],Xd(E,4u))+ Km(F,D[2],Xd(E,8u))+ Km(F,D[3],Xd(E,12u));return Cr(G,Jm(Nd));}

fn RH(A:Qg,B:u32)-> f32{var Nd=vec4(0.0);for(var C=B;C < Bh(A.Ga.Oa);C+=256u){let Ud=Rm(A.Ga.Nb,A.Ga.Oa,C);Nd+=Km(A.Uo,Ud,Ud >= vec4(Ha(A.Ga.Sa)));}return Jm(Nd);}

fn ME(A:f32,B:f32)-> u32{let C=f32(64u - 58u)+ log2(max(A,1.0)* log(2.0))- B;return 1073741824u+u32(max(C,0.0)* f32(1u << 24u));}

fn HA(A:Qg,B:u32)-> Ma{var C:Ma;if B < A.Ga.Oa{C=Lp(A.Ga.Nb,B);}else{C=PC(A.Z,B - A.Ga.Oa);}return C;}

struct Wj{group:u32,Dy:u32,Ea:u32}

fn OI(A:Qg,B:We,group:u32,C:u32)-> Wj{let D=Ha(A.Ga.Sa);var E=Wj(group+256u,4u*group,0u);if group < Bh(B.Oa){let Qe=Lz(B.Nb,B.Oa,group);let at=A.Rc+min(BJ(Qe),vec4(A.Z.Ua - 1u))/ 32u;let Rc=vec4(K[at.x],K[at.y],K[at.z],K[at.w]);E.Ea=Cf((Jn(A.Uo,Qe.Ud,Rc)>= vec4(C))&(Qe.Ud >= vec4(D)),0u);}else{let Y=NA(B,group);let F=MH(A.Uo,K[A.Rc+Y/32u],C);E.Dy=A.Ga.Oa+Y;E.Ea=Lq(JB(A.Z,Y),Ef(max(F,D)));}return E;}

fn SF(A:Qg,B:We,C:Wj,D:u32)-> Wj{var Qb=C;var E=0u;while(((Qb.Ea!=0u)|(Qb.group < B.Lg))&(E <= 512u)){if Qb.Ea==0u{Qb=OI(A,B,Qb.group,D);}if Qb.Ea!=0u{E=atomicAdd(&Iu,countOneBits(Qb.Ea));for(;(Qb.Ea!=0u)&(E < 512u);E++){AB[E]= Qb.Dy+firstTrailingBit(Qb.Ea);Qb.Ea&=Qb.Ea - 1u;}E+=u32(Qb.Ea!=0u);}}return Qb;}

fn VE(A:Qg,B:Jl,at:Ma,C:u32,D:u32)-> Jl{let E=Ff(at);let Ug=K[A.Rc+E/32u];let F=Uk(A.Kj,268435456u+E).y;let G=Le(A.In,Ha(at));let H=Yk(G,select(UI(F),Ug,E%32u==Ug%32u));var I=B;if(H >= C)& Rh(at,A.Ga){let Ju=(1073741824u - G)+ RI(E,Ug,F);let J=(max(Ju.x,256u)/ 256u - 1u)* 256u+D;let M=J > B.Jb;let O=max(B.OA,select(Ju.y,B.Zc,M));I=Jl(select(B.at,at,M),max(J,B.Jb),select(B.Zc,Ju.y,M),O);}return I;}

fn MF(A:Qg,B:Ma,C:u32,D:bool,E:u32)-> Ma{let F=select(0u,A.Ga.Oa+A.Ga.Sd*A.Z.Ua,D);var G=Na;var H=0u;for(var I=E;I < F+256u;I+=256u){var at=B;if I < F{at=HA(A,I);}if Rh(at,A.Ga){let J=Le(A.In,Ha(at));if Yk(J,K[A.Rc+Ff(at)/ 32u])>= C{let M=Yk(J,JC(A.Kj,Ff(at)));G=select(G,at,(M > H)|((M==H)& Lb(G,at)));H=max(H,M);}}}return Ci(select(Na,G,H==Yd(H,E)),0u,E).xy;}

struct Lr{YH:f32,Zo:bool,Wq:f32}

fn II(A:u32,B:bool,C:f32)-> Lr{return Lr(log2(FD+log(f32(A))),B,select(0.0,C,B));}

fn PG(A:Qg,B:Lr,C:u32)-> Ma{var D=B.YH;var E:Jl;var F=RH(A,C)+ B.Wq;var Ds:Cr;var G=select(0u,4294967295u,B.Zo);var H=0u;var I=0u;var J=0u;var M=Fh(A.Z,A.Ga);var Qb:Wj;var O=true;loop{if C==0u{atomicExchange(&Iu,0u);}if Mc(O,C){if M.Cp&(M.Mb < M.Ib){Ds=NE(A,M.Mb,C);F+=select(0.0,Ds.Nc,M.Mb >= G);G=max(G,M.Mb+16u);}J=ME(UC(F,C),D);M=MA(M,Pq(Ds.ZJ,max(I,J)),C);Qb=Wj(C,0u,0u);}let R=max(I,J);Qb=SF(A,M,Qb,R);workgroupBarrier();let Q=atomicLoad(&Iu);for(var Ja=C;Ja < min(Q,512u);Ja+=256u){E=VE(A,E,HA(A,AB[Ja]),R,C);}H=Yd(E.Jb,C);I=max(I,H);O=Q <= 512u;let Ka=O&(M.Mb >= M.Ib);if Mc(Ka&((I >= J)|(J==1073741824u)),C){break;}if Ka{D+=WC;E=Jl(Na,0u,0u,0u);M=Fh(A.Z,A.Ga);}}let Tb=E.Jb==H;let Ub=select(u32(!Tb&(E.Zc >= H)),2u,E.OA >= H);var Ob=Ci(select(Na,E.at,Tb),Ub,C);if Mc(Ob.z!=0u,C){Ob=vec3(MF(A,E.at,H,Ob.z==2u,C),0u);}return Ob.xy;}

struct Hf{Wa:vec4<u32>,Ud:vec4<u32>}

fn Bh(Oa:u32)-> u32{return(Oa+3u)/ 4u;}

fn Pm(A:u32,B:u32)-> u32{return A+B+(B&~(32u - 1u));}

fn Ky(A:u32)-> vec4<u32>{return vec4(K[A],K[A+1u],K[A+2u],K[A+3u]);}

fn Rm(A:u32,Oa:u32,B:u32)-> vec4<u32>{return select(vec4(0u),Ky(Pm(A,4u*B)),Gd < vec4(Oa - 4u*B));}

fn Lz(A:u32,Oa:u32,Qe:u32)-> Hf{return Hf(Ky(Pm(A,4u*Qe)+ 32u),Rm(A,Oa,Qe));}

fn Lp(A:u32,B:u32)-> Ma{let C=Pm(A,B);return Ma(K[C+32u],K[C]);}

fn BJ(A:Hf)-> vec4<u32>{return ~A.Wa >> vec4(12u);}

fn Rh(A:Ma,B:Fa)-> bool{return !Lb(A,B.Sa)& !Lb(B.Ia,A)&(A.x!=B.Mh);}

const Wn=32u/Rg;

const Uj=1024u/2u;

var<workgroup> Yp:array<u32,Uj>;

var<workgroup> Au:atomic<u32>;

alias Gi=array<vec4<u32>,16u/4u>;

fn Qq(A:u32,B:u32,C:u32)-> vec4<u32>{let D=A+min(vec4(C)+ Gd,vec4(B - 1u))* 256u;return vec4(K[D.x],K[D.y],K[D.z],K[D.w]);}

fn Ij(A:u32,B:u32,C:u32,D:u32)-> Gi{let E=A+D;return Gi(Qq(E,B,C),Qq(E,B,C+4u),Qq(E,B,C+8u),Qq(E,B,C+12u));}

fn Pq(A:Gi,B:u32)-> u32{let C=vec4(B);return Cf(A[0]>= C,0u)| Cf(A[1]>= C,4u)| Cf(A[2]>= C,8u)| Cf(A[3]>= C,12u);}

fn Ax(A:Gi,B:Ma,C:u32,D:u32)-> u32{var Ea=Pq(A,Ha(B));if B.x!=0u{let E=(Ff(B)/ 32u+256u - D)/ 256u;Ea&=Pq(A,Ha(B)+ 1u)| Zb(E - min(C,E));}return Ea;}

struct We{Nb:u32,Oa:u32,Nv:u32,Mb:u32,Ib:u32,Cp:bool,Ea:u32,Lg:u32}

fn Fh(A:Pa,B:Fa)-> We{return We(B.Nb,0u,B.Oa,0u,A.Ib*B.Sd,true,0u,0u);}

fn MA(A:We,B:u32,C:u32)-> We{var D=select(A.Ea,B&Zb(A.Ib - A.Mb),A.Cp);if C==0u{atomicExchange(&Au,0u);}workgroupBarrier();if D!=0u{var E=atomicAdd(&Au,countOneBits(D));while((D!=0u)&(E < Uj)){Yp[E]=(A.Mb+firstTrailingBit(D))* 256u+C;D&=D - 1u;E++;}}workgroupBarrier();let F=atomicLoad(&Au);let G=F <= Uj;let H=Bh(A.Nv)+ min(F,Uj)* Wn;return We(A.Nb,A.Nv,0u,A.Mb+select(0u,16u,G),A.Ib,G,D,H);}

fn Wh(A:We,B:Pa,C:Ma,D:u32)-> We{var E=0u;if A.Cp&(A.Mb < A.Ib){E=Ax(Ij(B.Jd,B.Ib,A.Mb,D),C,A.Mb,D);}return MA(A,E,D);}

fn NA(A:We,B:u32)-> u32{let C=B - Bh(A.Oa);return Yp[C/Wn]* 32u+C%Wn*Rg;}

fn Sh(A:We,B:u32)-> bool{return Mc(A.Mb >= A.Ib,B);}

const Rg=32u/2u;

struct Zf{Y:u32,Ed:u32,Rb:Kb,Dc:Kb}

fn JB(A:Pa,B:u32)-> Zf{return Zf(B,Tn(A,B)& Zb(Rg),Md(A,B),Md(A,B+8u));}

struct Cg{Fc:u32,Jb:u32,GK:u32}

fn Ef(A:u32)-> Cg{let Jj=min(EA(Hi(A,2147483648u)),Fi);let B=A > 2147483648u;let C=select(2147483648u+min(Jj,Fi - 1u),Fi - Jj,B);return Cg(A,select(0u,Jj,B),C);}

fn Tk(A:Cg,B:vec4<u32>)-> vec4<bool>{return B - A.Jb <= vec4(A.GK);}

fn JA(A:Cg,B:Kb,C:u32)-> u32{return Cf(Tk(A,B.Rb),C)| Cf(Tk(A,B.Dc),C+4u);}

fn Lq(A:Zf,B:Cg)-> u32{return(JA(B,A.Rb,0u)| JA(B,A.Dc,8u))& A.Ed;}

fn Vh(A:i32,Hk:u32)-> i32{let B=A >> 16u;return B*i32(Hk >> 16u)+((B*i32(Hk&65535u))>> 16u)+ i32(((u32(A)& 65535u)*(Hk >> 16u))>> 16u);}

fn Sp(Hk:N)-> N{let A=Hj(Cd(Hk,Zd));let B=Cd(Na,Ee(Hk,A));let C=(B.y << 1u)& ~255u;var D=KD+Vh(JD,C);D=LD+Vh(D,C);D=MD+Vh(D,C);D=ND+Vh(D,C);D=OD+Vh(D,C);D=PD+Vh(D,C);D=QD+Vh(D,C);let E=Jc(St(B,u32(D)).yz,62u - 58u);return N(E.x,E.y+(A <<(58u - 32u)));}

fn Sk(A:u32,B:N)-> N{let Wd=Qc(A);let C=St(B,Wd.Ya);let D=N(Jc(C.xy,31u).x,Jc(C.yz,31u).x);let E=u32(-31 - Wd.Hb);let F=select(Jc(D,E&63u),Na,E > 63u);let G=((C.x&~2147483648u)!= 0u)| any(Ee(F,E&63u)!= D);return Fb(F,N(u32(G),0u));}

fn Ts(A:Oc,B:Er,C:Fa,D:Ma,E:u32){let F=B.Eb;var G=Tc(C.Ac.x,C.Ac.y&~16384u,C.mu,0u);if Am(C.Ac){G.Lc=Ff(D);G.Bc|=256u;}if T(F.Da,128u|32768u){let Wb=Td();let X=Af(B.Ca);if T(F.Da,32768u){let H=Dj(Xl(F.Wa - B.Yc*12u,B.Yc));let I=X.Qa.V+H - X.Qa.Ic;let J=OK(F,X.Ab,I,Rn(G),E);G.Bc|=select(LK(F),J,Xg(G));storageBarrier();}if T(F.Da,128u)& !Wb&(E==0u){G.mu=X.Qa.mu;G=Zk(X,0u,G);GB(B.Ca,X,G);FB(B.Ca,X,G);Xs(A.Ra,B.Sq,G);K[B.Jp]= Rn(G);Ly(B.Wi,B.Ca,X,select(4294967295u,G.Lc,Xg(G)),G.Ld,A.Ua);}}if E==0u{Tq(F.Xh,G);}}

fn QE(A:u32)-> u32{let B=A%4u*8u;return(L[A/4u - 1u]>> B)|((L[A/4u]<< 1u)<<(31u - B));}

fn KF(A:Cc,B:u32,C:u32,D:u32)-> bool{return((L[A.Lk.S+B]^ C)>>(32u - 8u*min(D,4u)))== 0u;}

fn IK(A:Cc,B:u32,C:vec2<u32>,D:u32,E:u32)-> bool{let F=min(C.y - C.x,E);var G=(F==E)| Py(B,D - min(F,D));for(var H=0u;G&(H < F);H+=4u){G=KF(A,D - H,QE(C.y - H),F - H);}return G;}



fn LI(A:Cc,B:u32,C:u32,D:bool,E:u32)-> vec2<u32>{let F=A.Lk;let G=A.KH;let H=Uq(A,C);let I=max(H.y - H.x,1u)- 1u;var J=vec2(0u);for(var M=E;M < F.P+G.P*I;M+=256u){var Nf=M;var O=0u;if M >= F.P{Nf=L[G.S+(M - F.P)/ I];O=(M - F.P)% I+1u;}let R=Ay(A,Nf);let Um=Jz(R);let Q=select(0u,Um,IK(A,B,vec2(H.x,H.y - O),Nf,Um));let Ja=(((O << 12u)| Q)<< 6u)|(~R&Zb(6u));let Ka=vec2(0u,select(0u,Ja,D&(Q!=0u)));J=max(J,select(vec2(Q,0u),Ka,T(R,256u)));}return J;}

fn EH(A:u32,B:u32)-> bool{let C=A+66u;let D=any(vec2(K[C],K[C+1u])== vec2(B));let E=any(vec4(K[C+2u],K[C+3u],K[C+4u],K[C+5u])== vec4(B));return D|((K[A+65u]!= 0u)& !E);}

fn LK(A:Yb)-> u32{var B=0u;if T(A.Da,262144u){B=K[Np(A)+ 64u];}return B << 14u;}

fn OK(A:Yb,B:Cc,C:u32,D:u32,E:u32)-> u32{let Ra=B.Pj;let Za=B.WB;let F=Np(A);let G=C >= B.Rt;var H=false;if T(A.Da,33554432u){H=EH(F,D);}var I=0u;for(var J=E;J < B.SA.P;J+=256u){I=select(I,1u,L[B.SA.S+J]== D);}for(var J=E;G&(J < B.RA);J+=256u){I=select(I,2u,K[F+73u+J]== D);}for(var J=E;J < Ra.P;J+=256u){I=select(I,3u,L[Ra.S+J]== D);}for(var Tf=E;G&!H&(Tf < Za.P);Tf+=256u){I=select(I,3u,(Ft(Za,Tf)== D)& !Py(F+32u,Tf));}if T(A.Da,134217728u){I=select(I,3u,Qy(A,1u,D));}var M=vec2(0u);if T(A.Da,262144u)& !H{M=LI(B,F,D,G,E);}let O=Ci(M,I,E);let R=O.y >> 6u;let Q=(R >> 12u)+(R&Zb(12u));let Ja=(Q << 6u)|(~O.y&Zb(6u));let Ka=select(vec2(O.z,select(O.x,0u,O.z==3u)),vec2(3u,Ja),O.y!=0u);return(Ka.x << 11u)|(Ka.y << 14u)| select(0u,8192u,H);}

fn Np(A:Yb)-> u32{return A.Ai+4u;}

fn Py(A:u32,B:u32)-> bool{return T(K[A+B/32u],1u <<(B%32u));}

fn OC(A:Yb)-> u32{return K[Np(A)+ 72u];}

fn Qy(A:Yb,B:u32,C:u32)-> bool{return T(K[K[OC(A)+ B]+ C/32u],1u <<(C%32u));}

fn Ah(A:u32)-> u32{return Kc[A];}

fn Md(A:Pa,B:u32)-> Kb{let C=(A.S+A.Ua - 1u)/ 2u;let D=min(vec4((A.S+B)/ 2u)+ Gd,vec4(C));let E=vec4(Kc[D.x],Kc[D.y],Kc[D.z],Kc[D.w]);let F=vec4(E.yzw,Kc[min(D.w+1u,C)]);let G=select(E,(E >> vec4(16u))|(F << vec4(16u)),A.S%2u==1u);return Kb(Mn(G.xy),Mn(G.zw));}

const Aj=26u;

fn Wf(A:u32)-> u32{return NL(A);}

fn EA(Jj:u32)-> u32{const Pl=127u - 15u;let Sb=Gm(min(Jj,(Pl+31u)<< 23u));let A=min(Pl+1u - min(Sb.y,Pl+1u),31u);let B=(Sb.x << 3u)>> A;let C=u32((B << A)!=(Sb.x << 3u));return((max(Sb.y,Pl+1u)-(Pl+1u))<< 26u)+(B|C);}

fn NL(A:u32)-> u32{let B=(A >> 16u)& 32767u;let C=max(bitcast<u32>(f32(i32(B))),24u << 23u)-(24u << 23u);let D=(B << 13u)+ select(112u << 23u,224u << 23u,B >= 31744u);return select(D,C,B < 1024u)|(A&2147483648u);}

const Vv=1.0/f32(1u << 13u);

fn Iq(A:vec4<u32>)-> vec4<f32>{return vec4(unpack2x16float(A.x).y,unpack2x16float(A.y).y,unpack2x16float(A.z).y,unpack2x16float(A.w).y);}

fn Ku(A:Pa,B:u32)-> u32{return Ah(A.S+min(B,A.Ua - 1u));}

fn Md(A:Pa,B:u32)-> Kb{let C=min(vec2((A.S+B)/ 4u)+ Gd.xy,vec2((A.S+A.Ua - 1u)/ 4u));return Kb(Oq[C.x],Oq[C.y]);}

fn Cn(A:Pa,B:u32)-> vec4<u32>{let C=min(vec4(A.S+B)+ Gd,vec4(A.S+A.Ua - 1u));return vec4(Ah(C.x),Ah(C.y),Ah(C.z),Ah(C.w));}

fn Md(A:Pa,B:u32)-> Kb{return Kb(Cn(A,B),Cn(A,B+4u));}

var<workgroup> Us:atomic<u32>;

var<workgroup> Xo:atomic<u32>;

var<workgroup> Bx:array<u32,1024u>;

var<workgroup> Zl:atomic<u32>;

fn YK(A:Pa,B:Fa,C:Hd,D:Er,E:u32){if E==0u{atomicExchange(&Us,0u);atomicExchange(&Xo,0u);atomicExchange(&Zl,0u);}Fk(E);let F=Ef(Ha(C.Jb));var G=Fh(A,B);loop{G=Wh(G,A,C.Jb,E);for(var H=E;H < G.Lg;H+=256u){let group=Ji(G,A,H);for(var Ea=Fj(group,F);Ea!=0u;Ea&=Ea - 1u){let I=firstTrailingBit(Ea);let at=Gj(group,I);if Ha(at)== Ha(B.Ia){atomicMax(&Us,at.x);}if Lb(C.Zc,at){let J=atomicAdd(&Xo,1u);if J < D.k{Qj(D.Nb,J,at);}}else if !Lb(at,C.Jb){let J=atomicAdd(&Zl,1u);if J < 1024u{Bx[J]= MG(group,I);}atomicAdd(&Ig[Cs(C,at)],1u);}}}if Sh(G,E){break;}}}

alias Hw=array<Ma,1024u/256u>;

fn ZK(A:Hd,B:Hw,C:u32,D:u32,E:u32)-> Hd{var F=B;var G=A;G.Ra=C;while(Mc(G.Ra > 256u,E)){var H=vec2(0u);for(var I=0u;I*256u < C;I++){H=max(H,select(vec2(0u),vec2(Ha(F[I]),~Ha(F[I])),Ep(G,F[I])));}H=Ci(N(0u,H.x),H.y,E).yz;G=Nj(Pc(G.Jb,Bb(~H.y,D - 1u)),Uh(G.Zc,Bb(H.x,0u)),G.Pe);Fk(E);for(var I=0u;I*256u < C;I++){if Ep(G,F[I]){atomicAdd(&Ig[Cs(G,F[I])],1u);}}workgroupBarrier();G=Tt(G,Px(E),E);}return G;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}var E=Yq(D,B);let F=NG(Z,E,C.k,B);var G=Nj(Id(F.x),Uh(Ma(4294967295u,F.y),E.Ia),Na);var H=0u;var I=0u;loop{YK(Z,E,G,C,B);H=atomicLoad(&Xo);I=atomicLoad(&Zl);let J=H >= C.k;let M=(H+I < C.k)& Lb(E.Sa,G.Jb);if Mc(!J&!M&(I <= 1024u),B){break;}G.Pe=N(min(C.k - H,I),0u);let O=Tt(G,Px(B),B);if J{G=Nj(Fb(G.Zc,Zd),E.Ia,Na);}else if M{G=Nj(E.Sa,Cd(G.Jb,Zd),Na);}else{G=O;E.Sa=G.Jb;}storageBarrier();}let Oa=min(H+I,C.k);var R:Hw;for(var Q=0u;Q*256u+B < I;Q++){R[Q]= AJ(Z,Bx[Q*256u+B]);}if B==0u{atomicExchange(&Zl,0u);}G.Pe=N(Oa - H,0u);G=ZK(G,R,I,Z.Ua,B);for(var Q=0u;Q*256u+B < I;Q++){if Lb(G.Zc,R[Q]){Qj(C.Nb,atomicAdd(&Xo,1u),R[Q]);}else if Ep(G,R[Q]){let Ja=atomicAdd(&Zl,1u);Pf[Ja/4u][Ja%4u]= R[Q];}}Fk(B);I=G.Ra;let Ka=firstLeadingBit(max(I,2u)- 1u)+ 1u;let Ja=B&Zb(Ka);let Tb=Pf[Ja/4u][Ja%4u];var Ub=0u;for(var Ob=B >> Ka;Ob < I;Ob+=256u >> Ka){Ub+=u32(Lb(Tb,Pf[Ob/4u][Ob%4u]));}atomicAdd(&Ig[Ja],Ub);workgroupBarrier();let Yh=Oa - G.Pe.x+atomicLoad(&Ig[B]);if(B < I)&(Yh < C.k){Qj(C.Nb,Yh,Tb);}E.Ia.x=atomicLoad(&Us);E.Sa=Uh(G.Jb,E.Ia);Xk(D,Bp(E,C.Nb,Oa),B);}



struct Hd{Jb:vec2<u32>,Zc:vec2<u32>,Pe:vec2<u32>,Uf:u32,Ra:u32}

struct Fd{P:u32,Ae:vec2<u32>}

var<workgroup> Pf:array<array<N,4>,256u/4u>;

struct Ol{Hg:N,Og:N}

fn Fp(A:Ol,B:u32,C:u32)-> Ol{let D=(C >> B)% 4u;let E=((C >>(B+2u))<< B)|(C&Zb(B));workgroupBarrier();Pf[E][D]= A.Og;workgroupBarrier();let Za=Pf[E];let F=Fb(Za[0],Za[1]);let G=select(Na,select(Za[0],Za[2],D > 1u),D%2u==1u);let H=Fb(select(Na,F,D > 1u),G);return Ol(Fb(A.Hg,H),Fb(F,Fb(Za[2],Za[3])));}

fn Hu(A:N,B:u32)-> Ol{let C=Fp(Fp(Ol(Na,A),0u,B),2u,B);return Fp(Fp(C,4u,B),6u,B);}

fn Bp(A:Fa,Nb:u32,Oa:u32)-> Fa{var B=A;B.Nb=Nb;B.Oa=Oa;B.Sd=0u;return B;}

struct Gh{Fl:f32,Zw:f32}

const Gr=f32(1u << 30u);

const Br=1.0/16.0;

fn Jt(A:u32)-> f32{return clamp(bitcast<f32>(Jk(max(A,8388609u))),-Gr,Gr);}

fn Vw(A:u32,B:u32,C:f32)-> Gh{return Gh(Jt(A),C/max(Jt(A)- Jt(B),1.0/Gr));}

fn Ip(Gg:Gh,A:f32)-> u32{return max(Zg(bitcast<u32>(Gg.Fl - A/Gg.Zw)),8388609u);}

fn Lo(A:Gh,ZH:f32,Aa:bool){if Aa{atomicAdd(&Ig[min(u32((A.Fl - ZH)* A.Zw),256u - 1u)],1u);}}

fn Hs(A:Gh,Pk:vec4<f32>,Aa:vec4<bool>){Lo(A,Pk.x,Aa.x);Lo(A,Pk.y,Aa.y);Lo(A,Pk.z,Aa.z);Lo(A,Pk.w,Aa.w);}

fn Gk(A:Gh,Ud:vec4<u32>,Aa:vec4<bool>){Hs(A,Ez(Ud),Aa);}

fn Yw(k:u32,A:u32)-> u32{workgroupBarrier();let B=atomicLoad(&Ig[A]);Tj(A);let Ta=Hu(N(B,0u),A);let C=Pp(select(0u,A,(Ta.Hg.x < k)&(Ta.Hg.x+B >= k)));return select(C,256u,Ta.Og.x < k);}

fn YE(A:Gh,B:Gi,C:u32,D:u32){let Ea=Pq(B,D)& Zb(C);Gk(A,B[0],Xd(Ea,0u));Gk(A,B[1],Xd(Ea,4u));Gk(A,B[2],Xd(Ea,8u));Gk(A,B[3],Xd(Ea,12u));}

fn CG(A:Pa,B:Fa,k:u32,C:u32)-> u32{var Jd=Ij(A.Jd,A.Ib,0u,C);let D=Dv(Jd);let E=min(~Yd(select(0u,~D,D!=0u),C),Ha(B.Ia));let Gg=Vw(Ha(B.Ia),E,f32(256u/2u));let F=Ip(Gg,f32(256u));Fk(C);for(var G=0u;G < B.Sd*A.Ib;G+=16u){if G!=0u{Jd=Ij(A.Jd,A.Ib,G,C);}YE(Gg,Jd,A.Ib - G,F);}for(var H=C;H < Bh(B.Oa);H+=256u){let Ud=Rm(B.Nb,B.Oa,H);Gk(Gg,Ud,Ud >= vec4(F));}return Ip(Gg,f32(Yw(k,C))+ 1.0+Br);}

fn Nx(A:Gh,B:Cg,C:Kb){Hs(A,Iq(C.Rb),Tk(B,C.Rb));Hs(A,Iq(C.Dc),Tk(B,C.Dc));}

fn WE(A:Gh,B:Cg,C:Zf){var group=C;if group.Y==4294967295u{Gk(A,group.Rb.Rb,group.Rb.Rb >= vec4(B.Fc));}else{if group.Ed!=Zb(Rg){group.Rb=Ue(group.Rb,group.Ed);group.Dc=Ue(group.Dc,group.Ed >> 8u);}Nx(A,B,group.Rb);Nx(A,B,group.Dc);}}

fn NG(A:Pa,B:Fa,k:u32,C:u32)-> vec2<u32>{let D=CG(A,B,k,C);let Gg=Vw(Ha(B.Ia),D,f32(256u));let E=Ef(D);Fk(C);var F=Fh(A,B);loop{F=Wh(F,A,Id(D),C);for(var G=C;G < F.Lg;G+=256u){WE(Gg,E,Ji(F,A,G));}if Sh(F,C){break;}}let H=Yw(k,C);let I=select(Ip(Gg,f32(H)+ 1.0+Br),8388609u,H==256u);return min(vec2(I,max(I,Ip(Gg,f32(H)- Br))),vec2(Ha(B.Ia)));}

fn Dv(A:Gi)-> u32{return Tm(max(max(A[0],A[1]),max(A[2],A[3])));}

fn Ji(A:We,B:Pa,C:u32)-> Zf{var group:Zf;if C < Bh(A.Oa){group=OH(A.Nb,A.Oa,C);}else{group=JB(B,NA(A,C));}return group;}

const Sv=countTrailingZeros(256u);

var<workgroup> Ig:array<atomic<u32>,256u>;

var<workgroup> Li:array<atomic<u32>,4>;

fn Nj(A:N,B:N,C:N)-> Hd{let D=max(64u - Hj(Cd(B,A)),Sv)- Sv;return Hd(A,B,C,D,4294967295u);}

fn Ep(A:Hd,B:N)-> bool{return !Lb(B,A.Jb)& !Lb(A.Zc,B);}

fn Cs(A:Hd,B:N)-> u32{return Jc(Cd(A.Zc,B),A.Uf).x;}

fn Tt(A:Hd,B:Fd,C:u32)-> Hd{let Ta=Hu(B.Ae,C);if Lb(Ta.Hg,A.Pe)& !Lb(Fb(Ta.Hg,B.Ae),A.Pe){atomicExchange(&Li[0],Ta.Hg.x);atomicExchange(&Li[1],Ta.Hg.y);atomicExchange(&Li[2],C);atomicExchange(&Li[3],B.P);}workgroupBarrier();var D=A;D.Ra=0u;D.Pe=Cd(A.Pe,Ta.Og);if !Lb(Ta.Og,A.Pe){let E=Cd(A.Zc,Ee(N(atomicLoad(&Li[2]),0u),A.Uf));let F=Uh(Cd(E,A.Jb),Cd(Ee(Zd,A.Uf),Zd));let G=N(atomicLoad(&Li[0]),atomicLoad(&Li[1]));D=Nj(Cd(E,F),E,Cd(A.Pe,G));D.Ra=atomicLoad(&Li[3]);}return D;}

fn Fk(A:u32){atomicExchange(&Ig[A],0u);workgroupBarrier();}

fn Px(A:u32)-> Fd{let B=atomicLoad(&Ig[A]);return Fd(B,N(B,0u));}

fn Qj(A:u32,B:u32,C:Ma){let D=Pm(A,B);K[D+32u]= C.x;K[D]= C.y;}

fn OH(A:u32,Oa:u32,B:u32)-> Zf{return Zf(4294967295u,Pm(A,4u*B)+ 32u,Kb(Rm(A,Oa,B),vec4(0u)),Kb());}

fn Fj(A:Zf,B:Cg)-> u32{var Ea:u32;if A.Y==4294967295u{Ea=Cf(A.Rb.Rb >= vec4(B.Fc),0u);}else{Ea=Lq(A,B);}return Ea;}

fn Gj(A:Zf,B:u32)-> Ma{var C:Ma;if A.Y==4294967295u{C=Ma(K[A.Ed+B],Kh(A.Rb.Rb,B));}else{let D=select(A.Rb.Rb,A.Dc.Rb,T(B,8u));let E=select(A.Rb.Dc,A.Dc.Dc,T(B,8u));C=Bb(Zg(Wf(Kh(select(D,E,T(B,4u)),B))),A.Y+B);}return C;}

fn MG(A:Zf,B:u32)-> u32{return select(A.Y,2147483648u|A.Ed,A.Y==4294967295u)+ B;}

fn AJ(A:Pa,B:u32)-> Ma{var C=Bb(Ri(A,B),B);if B >= 2147483648u{C=Ma(K[B - 2147483648u],K[B - 2147483648u - 32u]);}return C;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=Yq(C.Eb,B);Ts(U.Ba,C,D,D.Ia,B);}

var<workgroup> Mk:atomic<u32>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Ch(U.Ba,D);if !Yg(U.Ba,D,E,B){return;}let F=Kp(D.Bt);if B==0u{atomicExchange(&Mk,0u);}let G=Ef(Ha(F.Sa));var H=Fh(E,F);loop{H=Wh(H,E,F.Sa,B);for(var I=B;I < H.Lg;I+=256u){let group=Ji(H,E,I);for(var Ea=Fj(group,G);Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));if Rh(at,F){Qj(C.Nb,min(atomicAdd(&Mk,1u),C.k - 1u),at);}}}if Sh(H,B){break;}}Xk(D,Bp(F,C.Nb,min(atomicLoad(&Mk),C.k)),B);}

const Uj=1024u;

struct Od{Ba:Oc,Va:array<TD>}

fn BE(A:Gb,B:Hf,Aa:vec4<bool>)-> Gb{var Qo=A;for(var C=Cf(Aa,0u);C!=0u;C&=C - 1u){let D=JH(B,firstTrailingBit(C));Qo=Gb(0u,Pc(Qo.Ta,D),Pc(Qo.Vd,~D));}return Qo;}

fn CE(A:Gb,B:Tl,C:u32,D:vec4<u32>,Aa:vec4<bool>)-> Gb{var E=A;for(var F=Cf(Aa,0u);F!=0u;F&=F - 1u){let Xp=JK(B,Kh(D,firstTrailingBit(F)));E.Ta=Fb(E.Ta,select(KK(Xp,C),N(Xp,0u),C==4294967295u));E.P++;}return E;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}let E=C.Mf;TF(B);var Ga=Wm(D,B);let F=Ga.Vb;let G=Ti(Ga);var H:Tl;if E==1u{Ga=Vg(Ga,Id(G.Oe));}else if E!=2u{Ga.Sa=Pc(Ga.Sa,Id(min(F.Oi,Ha(Ga.Ia)+ 1u)));H=QB(Ha(Ga.Ia),F.Oi);Ga.Sd&=u32(F.Oi!=4294967295u);}var Gc:Gb;let I=A.x*256u+B;let J=U.Ba.Sb*256u;let M=(E==1u)|(E==2u);let O=!T(Ga.Ac.y,512u);if M&O&!T(D.Da,1024u)&(Ga.Sd!=0u){Gc=JL(Z,G,I,J,E==2u);Ga.Sd=0u;}let R=Bh(Ga.Oa);for(var Q=I;Q < R+Ga.Sd*Bh(Z.Ua);Q+=J){let Ja=4u*(Q - R);var Qe:Hf;if Q < R{Qe=Lz(Ga.Nb,Ga.Oa,Q);}else if K[Z.Jd+Ja/32u]>= Ha(Ga.Sa){Qe=SJ(Z,Ja);}else{continue;}let Ka=KE(Qe,Ga);if !any(Ka){continue;}if(E==4u)|(E==5u){Gc=CE(Gc,H,select(4294967295u,F.Jh,E==5u),Qe.Ud,Ka);continue;}if E==3u{Gc=BE(Gc,Qe,Ka&(Qe.Wa!=vec4(F.Mh)));}else{Gc=Sw(Gc,select(vec4(1073741824u),DF(G,Qe.Ud),Ka),E==2u);Gc.P+=Bl(vec4<u32>(Ka));}}Gc=Bz(E,Gc,B);if B==0u{VK(D.Gc+A.x*5u,Gc);}}















struct Ve{Qh:u32,Lc:u32,Wu:u32,BL:u32,UE:u32}

struct TD{Eb:Yb,Mf:u32,RE:Ve}

struct Gb{P:u32,Ta:vec2<u32>,Vd:vec2<u32>}



fn VK(A:u32,B:Gb){K[A+0u]= B.P;K[A+1u]= B.Ta.x;K[A+2u]= B.Ta.y;K[A+3u]= B.Vd.x;K[A+4u]= B.Vd.y;}

fn Cn(A:Pa,B:u32)-> vec4<u32>{let C=min(vec3((A.S+B)/ 2u)+ Gd.xyz,vec3((A.S+A.Ua - 1u)/ 2u));let D=vec3(Ah(C.x),Ah(C.y),Ah(C.z));return Mn(select(D.xy,(D.xy >> vec2(16u))|(D.yz << vec2(16u)),A.S%2u==1u));}

fn Qt(A:vec4<u32>)-> u32{return min(min(A.x,A.y),min(A.z,A.w));}

fn Bl(A:vec4<u32>)-> u32{return A.x+A.y+A.z+A.w;}

var<workgroup> UB:array<u32,256u>;

fn TF(A:u32){UB[A]= VA(A);workgroupBarrier();}

fn Dq(A:u32)-> N{return RC(QA(UB[TB(A)],A));}

fn VJ(Bd:vec4<u32>,A:i32)-> vec4<u32>{const XC=Fi >>(Aj+1u);let B=Bd&vec4(~2147483648u);let C=max(B >> vec4(Aj),vec4(1u))- 1u;let D=B -(C << vec4(Aj));let E=vec4<i32>(C)+(A+1 - i32(XC+Aj));let F=(D << vec4<u32>(clamp(E,vec4(0),vec4(31))))>> vec4<u32>(clamp(-E,vec4(0),vec4(31)));return select(F,0u - F,Bd >= vec4(2147483648u));}

fn Rp(A:Hc,B:u32,C:bool)-> u32{return select(1073741824u,u32(Vh(i32(min(A.Ey - B,~2147483648u)),A.Xa.Ya)),C);}

fn JL(Z:Pa,A:Hc,B:u32,C:u32,D:bool)-> Gb{let E=Ef(A.Oe);var F:Gb;for(var G=4u*B;G < Z.Ua;G+=4u*C){var Bd=Cn(Z,G);if(Z.LC==0u)|(G+4u > Z.Ua){Bd=select(vec4(Ag),Bd,Xd(Tn(Z,G),0u));}let H=Tk(E,Bd);let I=VJ(Bd,A.Uf);let J=vec4(Rp(A,I.x,H.x),Rp(A,I.y,H.y),Rp(A,I.z,H.z),Rp(A,I.w,H.w));F=Sw(F,J,D);if D{F.P+=Bl(vec4<u32>(Bd!=vec4(Ag)));}}return F;}

fn NH(A:vec4<u32>,B:vec4<u32>)-> N{const Yi=vec4(16u);const Ll=vec4(65535u);let C=(A >> Yi)*(B&Ll)+(((A&Ll)*(B&Ll))>> Yi);let D=(A&Ll)*(B >> Yi)+(C&Ll);let E=Bl((A >> Yi)*(B >> Yi)+(C >> Yi)+(D >> Yi));let F=Bl(D&vec4(65280u))>>(24u - 16u);return Fb(Ee(N(E,0u),32u - 24u),N(F,0u));}

fn Sw(A:Gb,B:vec4<u32>,C:bool)-> Gb{var D=A;let Nd=array(Dq(B.x),Dq(B.y),Dq(B.z),Dq(B.w));D.Ta=Fb(Fb(D.Ta,Fb(Nd[0],Nd[1])),Fb(Nd[2],Nd[3]));if C{D.Vd=Fb(D.Vd,NH(vec4(Nd[0].x,Nd[1].x,Nd[2].x,Nd[3].x),B));let E=vec4(Nd[0].y,Nd[1].y,Nd[2].y,Nd[3].y);if any(E!=vec4(0u)){let F=Fb(Bf(E.x,B.x),Bf(E.y,B.y));let G=Fb(Bf(E.z,B.z),Bf(E.w,B.w));D.Vd=Fb(D.Vd,Ee(Fb(F,G),32u - 24u));}}return D;}

fn Ti(A:Fa)-> Hc{return KB(Ha(A.Ia),A.Xa);}

fn KB(A:u32,B:W)-> Hc{return Uu(A,B,Qm(A,FA(B)));}

fn DF(A:Hc,B:vec4<u32>)-> vec4<u32>{return vec4(Le(A,B.x),Le(A,B.y),Le(A,B.z),Le(A,B.w));}

struct Tl{Ia:u32,Uf:i32}

fn QB(A:u32,B:u32)-> Tl{let C=Df(Qc(A),Qc(B));return Tl(A,select(-1 - C.Hb,0,C.Ya==0u));}

fn JK(A:Tl,B:u32)-> u32{return Mj(A.Ia,A.Uf)- Mj(B,A.Uf);}

fn KK(A:u32,B:u32)-> N{let C=Hi(A,B);return Jc(Bf(C,C),19u);}

fn SJ(A:Pa,B:u32)-> Hf{let C=Xd(Tn(A,B),0u);let D=Cn(A,B);let E=vec4(Zg(Wf(D.x)),Zg(Wf(D.y)),Zg(Wf(D.z)),Zg(Wf(D.w)));let F=vec4(Bb(0u,B).x)-(Gd << vec4(12u));return Hf(F,select(vec4(0u),E,C));}

fn JH(A:Hf,B:u32)-> Ma{return Ma(Kh(A.Wa,B),Kh(A.Ud,B));}

fn Hq(A:Hf,B:Ma)-> vec4<bool>{return A.Ud >= select(vec4(B.y),vec4(B.y+1u),A.Wa < vec4(B.x));}

fn WA(A:Hf,B:Ma)-> vec4<bool>{return A.Ud >= select(vec4(B.y),vec4(B.y+1u),A.Wa <= vec4(B.x));}

fn KE(A:Hf,Ga:Fa)-> vec4<bool>{let B=A.Ud - Ha(Ga.Sa);let C=Ha(Ga.Ia)- Ha(Ga.Sa);var D=B < vec4(C);if(Qt(min(B,B^vec4(C)))== 0u)|(Ga.Mh!=4294967295u)| Lb(Ga.Ia,Ga.Sa){D=Hq(A,Ga.Sa)& !WA(A,Ga.Ia)&(A.Wa!=vec4(Ga.Mh));}return D;}

fn Bz(A:u32,B:Gb,C:u32)-> Gb{var Gc:Gb;if A==3u{Gc.Ta=Ci(B.Ta,0u,C).xy;Gc.Vd=Ci(B.Vd,0u,C).xy;}else if A!=0u{Gc.Ta=Di(B.Ta,C);if A!=1u{Gc.Vd=Di(B.Vd,C);Gc.P=Di(N(B.P,0u),C).x;}}return Gc;}

fn KI(A:Vj,B:Db,C:u32,D:u32)-> u32{let V=B.Qa.V;let E=B.Ke;let F=V - E.Ga;let G=select(0u,D - min(D,E.Ou),C < E.Ga);let H=(C < E.Ga)&(E.Ou==0u);let I=min(min(V - C,B.Ab.Lt),select(4294967295u,F+G,H));var J=select(1u,max(G,1u),F==0u);var M=true;while(M){J+=select(0u,G,J==F);M=J < I;if M{let O=min(select(I,min(F,I),J < F)- J,4u);let R=V - 1u - J - min(Gd,vec4(O - 1u));let Q=Cf(Gv(A.Ca,R)!= Gv(A.Ca,R - C),0u);J+=min(firstTrailingBit(Q),O);M=Q==0u;}}return min(J,I);}

fn El(A:Vj,B:u32,Dc:u32)-> u32{return Ng(A.Ca,B - min(Dc,B));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let X=Af(C.Ca);let V=X.Qa.V;let D=vec4(A.x*1024u+4u*B+1u)+ Gd;let E=min(X.Ab.Nt,V+C.Th);if Td()|(D.x > E){return;}let F=C.Dd.Xz+D - 1u;let G=vec4(atomicLoad(&Aa[F.x]),atomicLoad(&Aa[F.y]),atomicLoad(&Aa[F.z]),atomicLoad(&Aa[F.w]));let H=vec4(El(C,V,D.x+1u),El(C,V,D.y+1u),El(C,V,D.z+1u),El(C,V,D.w+1u));let I=vec4(El(C,V,D.x),H.xyz);let J=(H==vec4(El(C,V,1u)))&(D < vec4(V));let M=(X.Ab.Ut==1u)|(X.Ab.Oo==0u);let O=(J|(G!=vec4(0u))| vec4(M))&(D <= vec4(E));var R=vec2(4294967295u,0u);for(var Q=Cf(O,0u);Q!=0u;Q&=Q - 1u){let Ja=firstTrailingBit(Q);let Ka=D.x+Ja;var Tb=0u;if T(Cf(J,0u),1u << Ja){Tb=KI(C,X,Ka,Kh(G,Ja));}atomicStore(&Aa[F.x+Ja],Tb);let Pi=vec2(Kh(I,Ja),HB(X.Ab,V,Ka,Tb));if(C.Kf==0u)&(Ka <= V)&(Pi.y > select(0u,R.y,Pi.x==R.x)){Mt(C,U.Ba.Ua,0u,Pi.x,Pi.y);R=Pi;}}}



struct Od{Ba:Oc,Va:array<Qr>}

fn Sz(A:Hc,B:u32,C:W)-> u32{return Jk(select(Kt(A,B,C),0u,B==0u));}

fn YJ(A:Qr,B:Pa)-> Ma{let C=select(A.Y,K[A.Eb.Wa+3u],T(A.Eb.Da,8u));return Bb(Ri(B,C),C);}

fn Nz(A:Qr,at:Ma,B:u32){if T(A.Eb.Da,16384u){K[A.Nb+Ff(at)]= B;}else{TK(A.Nb+atomicAdd(&Mk,1u)* 3u,Gw(at,B));}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Ch(U.Ba,D);if !Yg(U.Ba,D,E,B){return;}let F=YJ(C,E);var G=Wm(D,B);let H=Ti(G);var I:Gb;if T(D.Da,4096u){I.Ta=DJ(D,H,B);}else{I=BA(U.Ba,D,select(1u,2u,T(D.Da,67108864u)),B);}let Og=Ok(I.Ta);if T(D.Da,67108864u)&(B==0u){K[C.Ph+4u]= Jk(Lj(Re(Os(I.Ta,I.Vd),Ir)));}if B==0u{atomicExchange(&Mk,0u);}var Wg=G.Pg;var J=T(D.Da,8388608u);if J{Wg=F;}else if !T(D.Da,1u){let M=Qz(D.Xh);J=Xg(M);if T(D.Da,4096u){Wg=Bb(Ri(E,Rn(M)),Rn(M));}}if !J{G=Bp(G,G.Nb,0u);}var Oa=G;if C.Gy!=4294967295u{Oa=Kp(C.Gy);}var O=select(Oa.Sa,Fb(G.Ia,Zd),(C.Fl==0u)| !J);workgroupBarrier();let R=select(0u,Oa.Oa,Oa.Sd==0u);for(var Q=B;Q < R+2u;Q+=256u){var at=select(Wg,F,Q > R);if Q < R{at=Lp(Oa.Nb,Q);}let Qd=Sz(H,Ha(at),Og);if Q >= R{K[C.Ph+select(0u,2u,Q > R)]= Qd;}else if Rh(at,G)& !Lb(at,O){Nz(C,at,Qd);}}O=select(O,Fb(G.Ia,Zd),Oa.Sd==0u);let Ja=select(O,Pc(Wg,G.Sa),J&T(D.Da,8192u));let Ka=Uh(O,Ja);let Tb=Ef(Ha(Ka));var Ub=0u;var Ob=Fh(E,G);loop{Ob=Wh(Ob,E,Ka,B);for(var Q=B;Q < Ob.Lg;Q+=256u){let group=Ji(Ob,E,Q);for(var Ea=Fj(group,Tb);Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));let Ne=Rh(at,G);Ub+=u32(Ne&!Lb(at,Ja));if Ne&!Lb(at,O){Nz(C,at,Sz(H,Ha(at),Og));}}}if Sh(Ob,B){break;}}Ub=Di(N(Ub,0u),B).x;if B==0u{K[C.Ph+1u]= Ub+u32(Ha(Wg)== 0u);K[C.Ph+3u]= u32(all(F==G.Ia));K[C.Ph+5u]= atomicLoad(&Mk);if T(D.Da,1u){Tq(D.Xh,Tc(0u,G.Ac.y&~255u,0u,0u));}}}













struct Qr{Eb:Yb,Ph:u32,Nb:u32,Fl:u32,Gy:u32,Y:u32}



fn XH(A:u32)-> Gb{return Gb(K[A+0u],vec2<u32>(K[A+1u],K[A+2u]),vec2<u32>(K[A+3u],K[A+4u]));}













struct Gw{Bb:vec2<u32>,Kt:u32}



fn TK(A:u32,B:Gw){K[A+0u]= B.Bb.x;K[A+1u]= B.Bb.y;K[A+2u]= B.Kt;}

fn CC(A:Hc,Fc:u32,B:W)-> W{return Si(Re(Df(Qc(A.Ia),Qc(Fc)),A.Xa),B);}

fn Kt(A:Hc,B:u32,C:W)-> u32{return Lj(Re(Mu(CC(A,B,C)),Ir));}

const Ir=W(2977044472u,-32,0u);

fn Lj(A:W)-> u32{return DB(A,false);}

fn No(A:vec2<u32>,B:u32)-> vec2<u32>{let C=B - A.y;let D=A.y >= C;return vec2(A.x*2u+u32(D),select(A.y*2u,A.y - C,D));}

fn Mo(A:vec2<u32>,B:u32)-> vec2<u32>{return No(No(No(No(A,B),B),B),B);}

fn Tx(A:vec2<u32>,B:u32)-> vec2<u32>{return Mo(Mo(Mo(Mo(A,B),B),B),B);}

fn EF(A:u32,B:u32)-> vec2<u32>{return Tx(Tx(vec2(0u,A),B),B);}

fn Wk(A:W,B:W)-> W{let C=u32(A.Ya >= B.Ya);let D=EF(A.Ya - C*B.Ya,B.Ya);let E=N((D.x << 1u)| u32(D.y!=0u),(C << 1u)|(D.x >> 31u));return Zh(De(E,A.Hb - B.Hb - 33),A.Sc!=B.Sc);}



fn DJ(A:Yb,B:Hc,C:u32)-> N{var Nc=Na;if C < A.Dh{let D=Ha(It(A.Tg+C*4u).Ia);let E=Ee(N(K[A.Gc+2u*C],0u),12u);let Ta=Fb(E,N(K[A.Gc+2u*C+1u]- E.x,0u));let Sb=So(Le(B,D));let F=St(Ta,Sb.x);const Uv=2u*30u - 43u;Nc=Jc(N(Jc(F.xy,Uv).x,Jc(F.yz,Uv).x),min(Sb.y,63u));}return Di(Nc,C);}

fn En(A:W)-> W{let B=A.Hb+32;let C=Zh(Vk(u32(abs(B))),B < 0);return Df(C,De(Sp(N(0u,A.Ya)),-i32(58u)));}

fn BA(A:Oc,B:Yb,C:u32,D:u32)-> Gb{var E:Gb;if D < A.Sb{E=XH(B.Gc+D*5u);}return Bz(C,E,D);}

fn AA(A:N,B:N)-> W{return Wk(De(B,0),De(A,0));}

fn Ok(A:N)-> W{return En(De(A,-i32(43u)));}

fn Os(A:N,B:N)-> W{return Si(Ok(A),AA(A,B));}

struct Od{Ba:Oc,Va:array<WD>}

@group(1)@binding(0)var<storage,read_write> LA:array<u32>;

@group(1)@binding(1)var<storage,read_write> NI:array<u32>;

@group(1)@binding(2)var<storage,read_write> Mx:u32;

@compute @workgroup_size(256u)fn main(@builtin(global_invocation_id)A:vec3<u32>){let B=U.Va[0];let C=Mx;if(C!=0u)&(C!=Ui){return;}for(var D=A.x;D < B.P;D+=B.CL){NI[D]= LA[D];}if A.x==1u{Mx=Ui;if B.DH!=0u{LA[1u]= Ui;}}}

struct WD{P:u32,CL:u32,DH:u32}

struct Od{Ba:Oc,Va:array<XD>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];if B < 5u{Xe[C.S+B]= L[C.Ca+B];}let D=min((L[C.Ca+1u]+ 256u - 1u)/ 256u,C.Of)* 512u;for(var E=B;E < D;E+=256u){let F=L[C.Ca+88u+E/512u];Xe[C.S+5u+E]= Of[F+E%512u];}}



struct XD{Ca:u32,S:u32,Of:u32}



struct Od{Ba:Oc,Va:array<He>}

const Hl=32u/8u;

var<workgroup> KA:array<array<u32,Hl>,256u>;

fn Ot(A:vec4<i32>)-> i32{return max(max(A.x,A.y),max(A.z,A.w));}

fn Nq(A:Kb)-> i32{return Ot(max(vec4<i32>(A.Rb),vec4<i32>(A.Dc)));}

fn OB(a:Kb,A:Kb,B:Kb,C:Kb)-> vec4<i32>{return vec4(Nq(a),Nq(A),Nq(B),Nq(C));}

fn Xq(A:Kb)-> u32{return Qt(min(A.Rb,A.Dc));}

fn MC(A:Kb,B:Kb)-> u32{return Tm(max(max(A.Rb,A.Dc),max(B.Rb,B.Dc)));}

fn Ik(A:i32,B:u32)-> u32{return select(B,u32(A),A >= 0);}

fn Vm(A:u32)-> u32{return Vi(A/Hl)>>(A%Hl*8u);}

fn Kn(A:u32,B:u32){KA[A/Hl][A%Hl]= B;}

fn WJ(A:Pa,B:u32,C:u32)-> u32{var D=0u;for(var E=C;E < 8192u/8u;E+=256u){var F=Ag;for(var G=0u;G < 8u;G++){let H=B+E*8u+G;let Bd=Ku(A,H);if((Bd&~2147483648u)<= Fi)& T(Vm(E),1u << G){F=Ik(max(i32(F),i32(Bd)),min(F,Bd));}D=max(D,select(0u,~H,UG(Bd)&(H < A.Ua)));}Kn(E,F);}return D;}

fn Pv(A:He,B:Pa,C:u32)-> u32{let D=min(C,(B.Ua - 1u)/ 32u);var La=Nh(B,C*32u);if A.Eb.Ed!=4294967295u{La&=Wl(A,D);if A.Dd.Qd!=4294967295u{La&=~atomicLoad(&Aa[A.Dd.Qd+D]);}K[A.Eb.Ed+C]= La;}return La;}

fn ZF(A:Pa,B:u32,C:Ma,D:u32)-> Ma{var E=0u;if D < 32u{let F=Ff(C)+ D;let G=T(Vi((F - B)/ 32u),1u << D);E=select(0u,~F,G&(Ri(A,F)== Ha(C)));}return Bb(Ha(C),~Yd(E,D));}

fn Vo(A:Kb)-> Kb{return Kb(min(A.Rb,vec4(Do)),min(A.Dc,vec4(Do)));}

fn Jq(A:Kb,B:f32,C:f32)-> f32{return Jm(Qu(A.Rb,B,C)+ Qu(A.Dc,B,C));}

alias Yj=array<Kb,4>;

fn Hv(A:Yb,B:Pa,C:Xb,Bd:Yj,D:u32,E:u32,F:u32)-> Pd{let G=E*8192u;let Jg=E*256u+F;var a=Bd[0];var H=Bd[1];var I=Bd[2];var d=Bd[3];var J=OB(a,H,I,d);var M=max(MC(a,H),MC(I,d));let O=(Ot(J)< i32(Fi))&(M <= Ag);Mq(D,F);Tj(F);workgroupBarrier();let R=B.Ua - G;if(A.Ed!=4294967295u)|((R < 8192u)&(R%8u!=0u)){a=Ue(a,Vm(F));H=Ue(H,Vm(F+256u));I=Ue(I,Vm(F+2u*256u));d=Ue(d,Vm(F+3u*256u));J=OB(a,H,I,d);M=Ag;}let Q=(vec4(F)+ Gd*256u)* 8u < vec4(R);Kn(F,select(Ag,Ik(J.x,Xq(a)),Q.x));Kn(F+256u,select(Ag,Ik(J.y,Xq(H)),Q.y));Kn(F+2u*256u,select(Ag,Ik(J.z,Xq(I)),Q.z));Kn(F+3u*256u,select(Ag,Ik(J.w,Xq(d)),Q.w));var Ja=0u;if !O{Ja=WJ(B,G,F);}workgroupBarrier();let Zp=KA[F];let Ka=vec4(Zp[0],Zp[1],Zp[2],Zp[3]);let Zz=Zg(Wf(Ik(Ot(vec4<i32>(Ka)),Qt(Ka))));if !T(A.Da,65536u){K[A.Jd+Jg]= Zz;}if A.Rc!=4294967295u{K[A.Rc+Jg]= OE(Uk(C,0u+Jg));}let Tb=Op(Bb(Zz,Jg*32u),Ja);var Ub=Tb.xy;if T(A.Da,64u){Ub=ZF(B,G,Ub,F);}var Ob=0.0;if T(A.Da,2048u){let Ne=bitcast<f32>(Jk(max(Ha(Ub),8388609u)));let Xa=Hy(A.Xa);if M > Do{a=Vo(a);H=Vo(H);I=Vo(I);d=Vo(d);}let Nk=vec4(Jq(a,Ne,Xa),Jq(H,Ne,Xa),Jq(I,Ne,Xa),Jq(d,Ne,Xa));Ob=UC(Jm(select(vec4(0.0),Nk,Q)),F);}return Pd(Ub,Tb.z,bitcast<u32>(Ob));}

fn Vu(A:He,B:Pa,C:Xb,Mb:u32,D:u32)-> Pd{let E=Mb*8192u+D*8u;let F=Yj(Md(B,E),Md(B,E+256u*8u),Md(B,E+2u*256u*8u),Md(B,E+3u*256u*8u));let G=Pv(A,B,Mb*256u+D);let H=Hv(A.Eb,B,C,F,G,Mb,D);return H;}

fn EE(A:He,B:Db,C:Cb,D:u32,E:Pa,F:u32,G:u32)-> Pd{let H=GE(A,B,C,D,E,G);var I=Na;let J=(A.Eb.Dh - E.Ib - u32(T(A.Eb.Da,16777216u)))* 256u;for(var M=F*256u+G;M < B.Ke.If;M+=J){let O=FE(A,B,E,H,M);Qj(A.Eb.Ul,M,O);I=Pc(I,O);}return Pd(Ci(I,0u,G).xy,0u,0u);}

fn IH(A:He,Fe:Uc,B:bool){if !B&T(A.Eb.Da,128u){AC(A.Ca+17u,Fe);}else{let C=A.Eb.Wa+9u;K[C+0u]= Fe.Te;K[C+1u]= Fe.Eg;K[C+2u]= Fe.Mi;}}

fn GJ(A:He,B:Db,Ze:Cb,C:bool,D:u32)-> Pd{let E=A.Eb;var Fe=Uc(Ye(Ze),0u,0u);if T(E.Da,33554432u){Fe=Ss(B,Ze,D);storageBarrier();if D==0u{IH(A,Fe,C);}}if T(E.Da,134217728u)&(A.Yc==0u){GH(E,A.Ca,B,!C,D);}var F:Pd;if T(E.Da,524288u){F=UF(E,B,Ze,Fe,U.Ba.Ua,D);}if T(E.Da,32768u){CI(E,Ze,B,Fe,D);}return F;}

fn SB(A:He,B:Db,C:Cb,D:u32,E:u32,F:bool)-> Ql{let G=A.Eb;var H=!F&(T(G.Da,1u)|(Zt(B,D)== 0u));if T(G.Da,2u){H&=(K[G.Wa+4u]| K[G.Wa+5u])== 0u;}var mu=Rx(B,B.Qa.mu);if T(G.Da,32u)&(A.Yc > 0u){let I=A.Yc - XI(C.Wa,A.Yc - 1u);mu=K[G.Xh - I*4u+2u];}return Ql(u32(H),E,mu,select(0u,B.Ke.If,A.Dd.Qd!=4294967295u));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}if A.x >= D.Dh{return;}let E=(A.x==0u)&(B==256u - 1u);var X:Db;var Wb=false;if E|(A.x >= U.Ba.Ib){Wb=Td();X=Af(C.Ca);X.Ke.If=select(X.Ke.If,0u,Wb);}else{X.Qa.V=L[C.Ca+1u];X.Qa.Ic=L[C.Ca+3u];}var Ze=Cb(C.Ca,X.Qa.V,D.Wa,Na);var F=X.Qa.V - X.Qa.Ic;var G=0u;if C.Yc > 0u{Ze.Wa-=C.Yc*12u;Ze.Hh=Xl(Ze.Wa,C.Yc);G=Em(Ze);F+=G;CK(Ze,B);}var Vc:Pd;if A.x < U.Ba.Ib{Vc=Vu(C,Z,Xb(N(D.Yu,D.Xu),F),A.x,B);}else if T(D.Da,16777216u)&(A.x+1u==D.Dh){Vc=GJ(C,X,Ze,Wb,B);}else{Vc=EE(C,X,Ze,G,Z,A.x - U.Ba.Ib,B);}if B==0u{Fv(D.Tg+A.x*4u,Vc);}if E{ZB(D.Ai,SB(C,X,Ze,G,F,Wb));Xt(Wb);}}































struct Xj{Bb:u32,S:u32}

struct He{Eb:Yb,Ca:u32,Yc:u32,Je:u32,Ny:u32,Rk:Xj,Dd:Bg,Qi:u32,Gq:u32,CJ:u32,EJ:u32}

struct Nr{Nc:vec2<u32>,TI:u32,P:u32}















fn ZB(A:u32,B:Ql){K[A+0u]= B.Zy;K[A+1u]= B.Ld;K[A+2u]= B.mu;K[A+3u]= B.Ul;}







fn Fv(A:u32,B:Pd){K[A+0u]= B.Ia.x;K[A+1u]= B.Ia.y;K[A+2u]= B.As;K[A+3u]= B.Nc;}

fn UG(A:u32)-> bool{return((A&~2147483648u)>= Fi)&(A!=Ag);}

fn XI(A:u32,B:u32)-> u32{return K[A+B*12u+2u]+ 1u;}

var<workgroup> LB:array<u32,64u>;

fn CK(A:Cb,B:u32){if B < Em(A){LB[B]= Ls(A.Wa,Yt(A.Hh,B));}workgroupBarrier();}

fn Zu(A:Cb,B:u32)-> u32{return LB[B];}

var<workgroup> TC:array<vec3<u32>,64u>;

fn QH(A:Cb,B:Db,C:u32){if C < Em(A){let D=A.V+C;let E=B.Ab.Bq;var F=vec3(Mg(A,D),4294967295u,0u);if An(B,D+1u)> An(B,D){F.y=Mg(A,D - E);F.z=u32(Dt(B,D - E));}TC[C]= F;}workgroupBarrier();}

fn Cv(A:Db,B:Cb)-> u32{let C=A.Ke.Lh&B.Hh;let D=Jc(B.Hh,(63u - Hj(C))& 63u);return select(Ye(B)- A.Ke.Ki,Dj(D)- 1u,any(C!=Na));}

@group(2)@binding(2)var<storage,read> TG:array<u32>;

@group(2)@binding(3)var<storage,read> BF:array<u32>;

fn Wl(A:He,B:u32)-> u32{var La=4294967295u;if A.Je!=4294967295u{La=L[A.Je+B];}if A.Ny!=4294967295u{La&=K[A.Ny+B];}if A.Rk.Bb==1u{La&=TG[A.Rk.S+B];}else if A.Rk.Bb==2u{La&=BF[A.Rk.S+B];}else if A.Rk.Bb==3u{La&=K[A.Rk.S+B];}return La;}

fn HI(A:He,B:Db,C:u32,D:Pa,E:u32)-> bool{var F=C < B.Ab.Rt;if T(A.Eb.Da,1048576u){let Xi=B.Ab.Pj;var G=0u;for(var H=E;F&(H*32u < D.Ua);H+=256u){G+=countOneBits(Wl(A,H)& Nh(D,H*32u));}for(var I=E;F&(I < Xi.P);I+=256u){let J=L[Xi.S+I];G-=(Wl(A,J/32u)>>(J%32u))& 1u;}F=Di(N(G,0u),E).x!=0u;}return F;}

fn UH(A:u32)-> Nr{let B=N(atomicLoad(&Aa[A+0u]),atomicLoad(&Aa[A+0u+1u]));return Nr(B,atomicLoad(&Aa[A+2u]),atomicLoad(&Aa[A+3u]));}

struct Ar{AF:u32,Cv:u32,GI:u32}

fn GE(A:He,B:Db,C:Cb,D:u32,E:Pa,F:u32)-> Ar{var G=C.V - B.Ke.Ki;if A.Yc > 0u{QH(C,B,F);G=Cv(B,C);}if B.Ab.Rq.P!=0u{G=min(G,C.V+D - atomicLoad(&Aa[A.Dd.Ev+A.Yc]));}let H=C.V+D - B.Qa.Ic;let Xi=select(0u,Zv,HI(A,B,H,E,F));MB(Ox(B.Ab.Aq,F),F);return Ar(D,G,Xi|select(0u,Aw,H==B.Ab.XK));}

fn FE(A:He,B:Db,C:Pa,D:Ar,E:u32)-> Ma{let F=B.Ab;let G=atomicLoad(&Aa[Jf(A.Dd,E,0u)]);let H=G&Mw;var Fc=Ri(C,H);var I=0u;var J=0u;if F.Bq!=0u{I=atomicLoad(&Aa[Jf(A.Dd,E,2u)]);J=atomicLoad(&Aa[Jf(A.Dd,E,3u)]);}var M=0u;if A.Qi!=4294967295u{M=atomicLoad(&Aa[A.Qi+E]);}var O=(Fc==0u)|(M==4294967295u)| T(G,D.GI)| !T(Wl(A,H/32u),1u <<(H%32u));for(var R=0u;R < D.AF;R++){let Q=TC[R];I+=u32(Q.x==H)- u32(Q.y==H);J+=u32(Q.x==H)- select(0u,Q.z,Q.y==H);}if E < F.Yl.P{let Ja=L[F.Yl.S+2u*E+1u];O|=Ja==0u;Fc=Qs(Fc,Ja);}if I!=0u{var Ka:u32;if F.Js.Sy==0u{Ka=Vi(J%256u);if J >= 256u{Ka=Ox(F.Aq,J);}}else{let Tb=UH(IA(A.Dd,A.Qi,E));Ka=ZE(F.Aq,F.Js,Tb,J);}Fc=Zx(JE(F.Aq,Fc),Ka);}let Ub=min(M - 1u,D.Cv);if(M!=0u)&(Ub >= F.Oo)& !T(G,Yv){Fc=Zx(Fc,L[F.HF+min(Ub - F.Oo,255u)]);}return Bb(select(Fc,0u,O),H);}

fn OE(A:N)-> u32{return(Vt(A.y)|(2u*32u - 1u))+ 1u+A.x%32u;}

const Do=3347046400u;

fn LE(A:Db,B:Cb,C:Uc,D:u32)-> u32{var Y=4294967295u;if(D < A.Ab.Qk.P)&((D==0u)| Om(C)){let Ra=Hn(A.Ab.Qk,D);let E=select(C.Eg,0u,D==0u);if Ro(B,E,C.Te,Pb(Ra.S,Ra.P - 1u)){Y=L[Ra.S+Ra.P - 1u];}}return Y;}

fn HE(A:Yb,B:Cc,C:u32)-> bool{let D=Kv(B,C,2147483648u);return Qy(A,0u,C)|((D.x==D.y)& !Dp(B.Pj,C));}

fn GH(A:Yb,B:u32,C:Db,D:bool,E:u32){let F=OC(A);let G=K[F+2u];let H=C.Qa.V/32u%4u;if D&(E < 138u){L[G+H*138u+E]= K[F+3u+E];}let I=256u - 1u - E;if D&(I < 4u)&(I!=H){let J=G+I*138u+0u;L[J]= select(L[J],0u,L[J]> C.Eu);}storageBarrier();if D&(E==0u){L[B+20u]= C.Qa.V;}}

fn MJ(A:Cb,B:Db,C:u32)-> u32{let D=Ye(A);let E=C*(B.Ab.YI - 1u)- 1u;var F=E+C <= D - B.Qa.Ic;for(var G=0u;F&(G < E);G+=4u){let H=D - min(vec4(G+1u)+ Gd,vec4(E));F=all(Ap(A,H)== Ap(A,H - C));}var Y=4294967295u;if F{Y=Mg(A,D - C);}return Y;}

fn CI(A:Yb,B:Cb,C:Db,D:Uc,E:u32){let F=C.Ab;let G=Np(A);let H=Uw(D,C);if E <= 64u{atomicExchange(&Hm[E],0u);}workgroupBarrier();if T(A.Da,262144u){let I=256u - u32(C.Qa.Bc==0u);let J=By(B,F,min(D.Te - H,I),E);if J!=0u{atomicMax(&Hm[64u],J);}}let Za=F.WB;for(var M=E;M < TA(Za);M+=256u){let Kd=Kx(B,H,Za,M);if Kd.Sx{atomicOr(&Hm[32u+Kd.Tf/32u],1u <<(Kd.Tf%32u));}}for(var M=E;M < F.RA;M+=256u){K[G+73u+M]= MJ(B,C,F.DK+M);}if E < 6u{K[G+66u+E]= LE(C,B,D,E);}workgroupBarrier();if E <= 65u{K[G+E]= select(atomicLoad(&Hm[min(E,64u)]),u32(Om(D)),E > 64u);}}

fn JF(A:Cc,B:Cb,C:Uc,D:u32)-> bool{var E=0u;var F=1u;for(var G=1u;G <= min(C.Te - C.Eg,3u);G++){let Y=Mg(B,C.Te - G);let H=select(vec2(0u),Uq(A,min(Y,D - 1u)),Y < D);for(var I=H.y;(I > H.x)&(F==1u)&(E < 3u);I--){F=31u - firstLeadingBit(~(Jv(I - 1u)<< 24u));E++;}}return(F > E)&(E!=0u);}

fn XG(A:Db,B:Cb,C:Uc,D:u32,E:u32)-> bool{let F=A.Ab;let G=C.Te;let H=C.Eg+F.IC;var Vx=Ro(B,select(C.Eg,H,F.QG!=0u),G,Pb(F.Lv.S,D));if(D==0u)&(F.Dl!=4294967295u)&(G - max(H,A.Qa.Ic)< 3u){Vx=!JF(F,B,C,E);}return Vx;}

fn UF(A:Yb,B:Db,C:Cb,D:Uc,E:u32,F:u32)-> Pd{const Zi=32u - 12u;let G=B.Ab;let H=D.Te;var Kg=0u;for(var I=F;I < G.Ej.P;I+=256u){let J=G.Ej.S+2u*I;Kg=select(Kg,(1u << Zi)| L[J+1u],L[J]== H - B.Qa.Ic);}if Om(D)&(H - D.Eg >= G.IC)&(F < G.Lv.P){if XG(B,C,D,F,E){Kg=((F+2u)<< Zi)| L[G.Lv.S+F];}}Kg=Yd(Kg,F);let M=Kg&Zb(Zi);if F==0u{Qj(A.Tg+A.Dh*4u,0u,Bb(2147483648u,M));}var O=4294967295u;if T(A.Da,134217728u)&(Kg!=0u){O=select(4294967294u,O,HE(A,G,M));}return Pd(select(Na,Bb(O,M),Kg!=0u),0u,0u);}

fn Qs(A:u32,B:u32)-> u32{let C=vec2(Hi(A,2147483648u),Hi(B,2147483648u));let D=Gm(max(C.x,C.y));let E=Gm(min(C.x,C.y));let F=min(D.y - E.y,31u);let G=(E.x << 7u)>> F;let H=G|u32((G << F)!=(E.x << 7u));let I=(D.x << 7u)+ select(H,0u - H,(A^B)>= 2147483648u);let J=select(A,B,C.x < C.y)< 2147483648u;return Lj(Zh(Dn(I,i32(D.y)- 157),J));}

fn Zx(A:u32,b:u32)-> u32{return Qs(A,0u - b);}

fn JE(A:Nl,Fc:u32)-> u32{let B=Qc(Fc);let C=A.NJ;let D=Fc > 2147483648u;let E=Bf(B.Ya,select(C.Ya,A.LJ,D));let F=E.y >> 4u;let G=C.Ya >> 8u;let Pu=(B.Ya << 19u)- F*G;let H=2u*(F+u32(Pu >= G))+ u32((Pu!=0u)&(Pu!=G));let La=select(E.y|u32(E.x!=0u),H,D);let I=B.Hb+select(C.Hb+32,-C.Hb - 28,D);return Lj(Zh(Dn(La,I),!D));}

fn Ox(A:Nl,P:u32)-> u32{let B=Vk(P);let C=Bf(A.Wo.Ya,B.Ya);let D=Dn(C.y|u32(C.x!=0u),A.Wo.Hb+B.Hb+32);let E=Qs(A.XA,Lj(Zh(D,A.Wo.Sc!=0u)));return select(2147483648u,E,P!=0u);}

fn ZE(A:Nl,B:Xn,C:Nr,D:u32)-> u32{var E=N(0u,1u <<(43u - 32u));var F=C.Nc;if B.SI!=0u{E=select(Tw(B,C.TI),Na,C.P < D);F=Cd(F,E);}let G=Si(Re(Qc(A.XA),De(E,-i32(43u))),Re(A.Wo,De(F,-i32(43u))));return select(2147483648u,Lj(G),D!=0u);}

fn KL(A:He,B:Pa,C:Yj,D:Pd,Mb:u32,E:u32){let F=Mb*8192u;var Vc=D;if A.Eb.Ed!=4294967295u{var G:Yb;G.Da=64u;G.Jd=A.EJ;G.Rc=4294967295u;G.Ed=4294967295u;workgroupBarrier();Vc=Hv(G,B,Xb(),C,Nh(B,F+E*32u),Mb,E);}var H=C;if B.Ua - F < 8192u{let I=F+E*8u;const Fr=256u*8u;H=Yj(Ue(H[0],Nh(B,I)),Ue(H[1],Nh(B,I+Fr)),Ue(H[2],Nh(B,I+2u*Fr)),Ue(H[3],Nh(B,I+3u*Fr)));}let J=Ha(Vc.Ia);var M=vec2(0u);if BH(J)&(Vc.As==0u){for(var O=0u;O < 2u;O++){M=Qw(Qw(M,J,H[0]),J,H[1]);H=Yj(H[2],H[3],H[2],H[3]);}}else{M=LL(B,F,J,E);}M=OL(M,E);if E==0u{K[A.Gq+2u*Mb]= M.x;K[A.Gq+2u*Mb+1u]= M.y;Fv(A.CJ+Mb*4u,Vc);}}

fn Vu(A:He,B:Pa,C:Xb,Mb:u32,D:u32)-> Pd{let E=Mb*8192u+D*8u;let F=Yj(Md(B,E),Md(B,E+256u*8u),Md(B,E+2u*256u*8u),Md(B,E+3u*256u*8u));let G=Pv(A,B,Mb*256u+D);if A.Gq!=4294967295u{RF(D);}let H=Hv(A.Eb,B,C,F,G,Mb,D);if A.Gq!=4294967295u{KL(A,B,F,H,Mb,D);}return H;}













fn OL(A:vec2<u32>,B:u32)-> vec2<u32>{Cm(B);atomicAdd(&Wc[0],A.x);atomicAdd(&Wc[1],A.y);workgroupBarrier();return vec2(atomicLoad(&Wc[0]),atomicLoad(&Wc[1]));}

const Jw=1024.0;

const Ew=3305103360u;

const BD=(336u - 1u)<< 16u;

var<workgroup> Bn:array<u32,336u>;

fn RF(A:u32){for(var B=A;B < 336u;B+=256u){let Sb=So(B*1512775u);Bn[B]=(Sb.x&~31u)| min(Sb.y,31u);}}

fn Wr(A:vec2<u32>,IG:vec4<u32>)-> vec2<u32>{let B=min(IG,vec4(BD));let C=B >> vec4(16u);let D=vec4(Bn[C.x],Bn[C.y],Bn[C.z],Bn[C.w]);let E=B&vec4((1u << 16u)- 1u);let F=(E*(65526u -((E*31975u)>> vec4(20u))))>> vec4(16u);let G=(D -(((D >> vec4(15u))* F)>> vec4(5u)))>>(D&vec4(31u));let H=G.xy+G.zw;return A+vec2((H.x >> 12u)+(H.y >> 12u),H.x+H.y);}

fn UA(A:u32,B:vec4<u32>)-> vec4<u32>{let C=min(B,vec4(Ew));let D=bitcast<vec4<f32>>(vec4(Wf(C.x),Wf(C.y),Wf(C.z),Wf(C.w)));return A - vec4<u32>(vec4<i32>(D*f32(1u << 20u)));}

fn Qw(A:vec2<u32>,B:u32,C:Kb)-> vec2<u32>{let D=Mj(B,i32(20u));return Wr(Wr(A,UA(D,C.Rb)),UA(D,C.Dc));}

fn Zs(A:u32)-> f32{return bitcast<f32>(Jk(max(A,8388609u)))* 0.5;}

fn BH(A:u32)-> bool{return abs(Zs(A))< Jw/2.0;}

fn LL(A:Pa,B:u32,C:u32,D:u32)-> vec2<u32>{var E=vec2(0u);for(var F=B+D;F < min(B+8192u,A.Ua);F+=256u){let Fc=Ri(A,F);let G=(Fc!=0u)&(Zs(C)- Zs(Fc)< Jw/2.0);let H=Mj(C,i32(20u))- Mj(Fc,i32(20u));E=Wr(E,vec4(select(4294967295u,H,G),vec3(4294967295u)));}return E;}

fn Pv(A:He,B:Pa,C:u32)-> u32{let D=min(C,(B.Ua - 1u)/ 32u);var La=Nh(B,C*32u);if A.Eb.Ed!=4294967295u{La&=Wl(A,D);K[A.Eb.Ed+C]= La;}return La;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}if A.x >= D.Dh{return;}let E=(A.x==0u)&(B==256u - 1u);var X:Db;var Wb=false;if E|(A.x >= U.Ba.Ib){Wb=Td();X=Af(C.Ca);X.Ke.If=select(X.Ke.If,0u,Wb);}else{X.Qa.V=L[C.Ca+1u];X.Qa.Ic=L[C.Ca+3u];}var F=Cb(C.Ca,X.Qa.V,D.Wa,Na);var G=X.Qa.V - X.Qa.Ic;var H=0u;if C.Yc > 0u{F.Wa-=C.Yc*12u;F.Hh=Xl(F.Wa,C.Yc);H=Em(F);G+=H;}var Vc:Pd;if A.x < U.Ba.Ib{Vc=Vu(C,Z,Xb(N(D.Yu,D.Xu),G),A.x,B);}else if T(D.Da,16777216u)&(A.x+1u==D.Dh){}else{}if B==0u{Fv(D.Tg+A.x*4u,Vc);}if E{ZB(D.Ai,SB(C,X,F,H,G,Wb));Xt(Wb);}}

const Do=4227792896u;

const Ew=3892248576u;

struct Od{Ba:Oc,Va:array<Rl>}

var<workgroup> Ck:array<atomic<u32>,2u*256u>;

fn Bu(HG:u32)-> N{return N(0u,~(1073741824u+HG));}

fn SC(A:Hd)-> u32{return ~(A.Jb.y+u32(A.Jb.x!=0u))- 1073741824u;}

fn Ws(A:Fa,B:Hc,Rd:u32)-> Ma{return Pc(A.Sa,Id(Ht(Im(B),Rd)));}

fn Uz(A:Fa,B:Hc,Rd:u32,C:u32)-> u32{var D=Ha(Ws(A,B,Rd));var E=min(Cz(Im(B),Rd),B.Ia);while(Mc(D < E,C)){let F=(E - D)/ 256u+1u;let G=D+min(C*F,E - D);let H=Yd(select(0u,G,Le(B,G)> Rd),C);E=select(H+min(F,E - H),D,H==0u);D=max(D,H+1u);}return D;}

fn WF(A:Pa,B:Fa,C:u32,D:u32)-> Ma{var E=0u;for(var F=0u;F < B.Sd*A.Ib;F++){let G=K[A.Jd+F*256u+D];E=max(E,select(0u,G,G < C));}let H=Pc(B.Sa,Id(Yd(E,D)));var I=Na;var J=DC(A,B,0u,1u);loop{J=Wh(J,A,H,D);for(var M=D;M < J.Lg;M+=256u){let group=Ji(J,A,M);for(var Ea=Fj(group,Ef(Ha(H)));Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));I=Pc(I,select(Na,at,(Ha(at)< C)& Rh(at,B)));}}if Sh(J,D){break;}}I=Ci(I,0u,D).xy;return select(I,B.Ia,Ha(I)== 0u);}

fn OF(A:Co,Ra:u32)-> u32{let B=max(43u+(32u - countLeadingZeros(Ra))+ Hj(A.Al),64u)- 63u;return select(min(B,64u)<< 24u,1073741824u,all(A.Al==Na));}



fn Fy(A:Rl,B:Fa,C:Hc,D:u32)-> Hd{let E=B.Vb;let F=OF(E,D);var G=B.Sa;var H=B.Ia;if A.Mf==2u{G=Bu(max(E.Jh,Hi(F,E.Jh)));H=Bu(0u);}else if A.Mf==1u{G=Ws(B,C,F);}return Nj(G,H,select(Pc(E.Ae,Zd),N(A.P,0u),A.Mf==0u));}

fn Nm(A:Hd,B:u32)-> bool{let C=(B==2u)&(A.Jb.y+u32(A.Jb.x!=0u)== A.Zc.y);return C|(A.Ra <= select(1u,A.Pe.x,B==0u));}



fn GC(A:Hd,B:u32)-> bool{return(B==2u)&(A.Uf <= 32u+16u);}

fn EL(A:N)-> u32{return(A.y&Zb(16u))|(~A.y << 16u);}

fn XE(A:u32)-> u32{return 1u+u32((A&(A >> 16u))!= 0u);}

fn DE(Be:u32,A:N,B:N,C:bool){if C{atomicOr(&Ig[Be],EL(A));}else{atomicAdd(&Ig[Be],1u);}let D=atomicAdd(&Ck[Be],B.x);let E=B.y+u32(D+B.x < D);if E!=0u{atomicAdd(&Ck[256u+Be],E);}}

fn PF(A:Rl,B:Pa,C:Fa,D:Hc,E:Hd,Ym:u32,F:u32)-> Fd{atomicExchange(&Ck[F],0u);atomicExchange(&Ck[256u+F],0u);Fk(F);let G=A.Mf==2u;let H=GC(E,A.Mf);var I=E.Jb;var Zk=vec2(Ha(E.Zc)+ 1u,4294967295u);if G{let J=Im(D);let M=C.Vb.Jh;let O=~E.Zc.y - 1073741824u;I=Ws(C,D,M+SC(E));Zk=vec2(Cz(J,M+O),select(Ht(J,M - O),4294967295u,M < O));}let R=Ef(Ha(I));var Q=DC(B,C,Ym,select(A.Sb,1u,A.Kk==4294967295u));loop{Q=Wh(Q,B,I,F);for(var Ja=F;Ja < Q.Lg;Ja+=256u){let group=Ji(Q,B,Ja);var Ea=Fj(group,R);if(countOneBits(Ea)> 2u)&(group.Y!=4294967295u){Ea&=~Lq(group,Ef(Zk.x))| Lq(group,Ef(Zk.y));}for(;Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));let Rd=Le(D,Ha(at));let Ka=select(at,Bu(Hi(Rd,C.Vb.Jh)),G);if Ep(E,Ka){let Tb=select(Gl(Rd),Zd,A.Mf==0u);if Rh(at,C){DE(Cs(E,Ka),Ka,Tb,H);}}}}if Sh(Q,F){break;}}return Fd(atomicLoad(&Ig[F]),N(atomicLoad(&Ck[F]),atomicLoad(&Ck[256u+F])));}

fn Xw(A:u32,B:u32,C:u32)-> u32{return A+8u+(B*256u+C)* 3u;}

fn Po(A:Rl,B:u32,C:u32)-> Fd{let Be=SH(Xw(A.Ns,min(B,A.Sb - 1u),C));return Fd(select(0u,Be.P,B < A.Sb),select(Na,Be.Ae,B < A.Sb));}

fn Ho(A:Fd,B:Fd,C:bool)-> Fd{return Fd(select(A.P+B.P,A.P|B.P,C),Fb(A.Ae,B.Ae));}

fn FH(A:Rl,B:bool,C:u32)-> Fd{var D:Fd;for(var E=0u;E < A.Sb;E+=4u){let F=Ho(Po(A,E,C),Po(A,E+1u,C),B);let G=Ho(Po(A,E+2u,C),Po(A,E+3u,C),B);D=Ho(Ho(D,F,B),G,B);}return D;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}if A.x >= select(C.Sb,1u,C.Kk==4294967295u){return;}var E=Wm(D,B);let F=Ti(E);let G=Fy(C,E,F,Z.Ua).Jb;var Se=Fy(C,E,F,min(Z.Ua,8191u));var H=C.Ns!=4294967295u;if H{Se=WH(C.Ns);}while(Mc(!Nm(Se,C.Mf),B)){let I=GC(Se,C.Mf);var Be:Fd;if H{Be=FH(C,I,B);}else{Be=PF(C,Z,E,F,Se,A.x,B);if C.Kk!=4294967295u{PK(Xw(C.Kk,A.x,B),Be);break;}}Be.P=select(Be.P,XE(Be.P),I);Se=Tt(Se,Be,B);if(Se.Ra==0u)& Lb(G,Se.Jb){Se=Nj(G,Cd(Se.Jb,Zd),Se.Pe);}H=false;}if C.Kk!=4294967295u{if(A.x==0u)&(B==0u){UK(C.Kk,Se);}return;}var J=Se.Jb;if C.Mf==2u{let M=E.Vb.Jh;let O=SC(Se);J=Id(Uz(E,F,M+O,B));if Mc(O < M,B){E.Ia=WF(Z,E,Uz(E,F,M - O - 1u,B),B);}}Xk(D,Vg(E,J),B);}







struct Rl{Eb:Yb,Mf:u32,P:u32,Sb:u32,Ns:u32,Kk:u32}



fn WH(A:u32)-> Hd{return Hd(vec2<u32>(K[A+0u],K[A+1u]),vec2<u32>(K[A+2u],K[A+3u]),vec2<u32>(K[A+4u],K[A+5u]),K[A+6u],K[A+7u]);}

fn UK(A:u32,B:Hd){K[A+0u]= B.Jb.x;K[A+1u]= B.Jb.y;K[A+2u]= B.Zc.x;K[A+3u]= B.Zc.y;K[A+4u]= B.Pe.x;K[A+5u]= B.Pe.y;K[A+6u]= B.Uf;K[A+7u]= B.Ra;}



fn SH(A:u32)-> Fd{return Fd(K[A+0u],vec2<u32>(K[A+1u],K[A+2u]));}

fn PK(A:u32,B:Fd){K[A+0u]= B.P;K[A+1u]= B.Ae.x;K[A+2u]= B.Ae.y;}

fn Cz(A:Yf,Rd:u32)-> u32{let B=max(Fz(A,min(Rd,1073741824u)- Zj),8388609u)+ 2u;return select(4294967295u,B,A.Az&(Rd > Zj));}

fn DC(A:Pa,B:Fa,Ym:u32,C:u32)-> We{var D=Fh(A,B);D.Nv=select(0u,B.Oa,Ym==0u);D.Mb=D.Ib*Ym/C;D.Ib=D.Ib*(Ym+1u)/ C;return D;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let E=Wm(D,B);let F=Sf(E,C.RE,BA(U.Ba,D,C.Mf,B),Wp(D),B);Xk(D,F,B);if(B==0u)&(F.mu!=E.mu)& Am(F.Ac){K[D.Xh+2u]= F.mu;}}





fn Ry(A:Fa,B:W)-> Fa{var C=A;let D=Re(A.Vf,B);if Lu(D,Qc(3072837036u)){C.Sa=A.Ia;}else{C.Vf=D;C.Xa=Wk(ID,D);}return C;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=Qc(B.Lc);let G=Qc(B.Wu);let H=B.BL;let Jb=CB(Df(F,G),Kw);let I=Wk(Os(C.Ta,C.Vd),En(Vk(C.P)));var J=JJ(Re(En(I),Qc(H)));J=Rf(Pr,J,(I.Ya!=0u)& Lu(I,Pr));J=Rf(J,Kw,(I.Ya==0u)&(H!=2147483648u));let M=Si(Jb,Re(Df(Si(F,G),Jb),J));return Ry(A,Rf(Pr,M,C.P > 1u));}

const Kw=W(0u,Vr,0u);

const Pr=W(2147483648u,-31,0u);

const ID=W(3098164009u,-31,0u);

fn Lu(A:W,b:W)-> bool{return Df(A,b).Sc!=0u;}

fn CB(A:W,B:W)-> W{return Rf(A,B,Lu(A,B));}

fn JJ(A:W)-> W{let B=min(Fn(A,i32(24u)),2147483648u);let Sb=So(B);let C=De(N(Sb.x,0u),-i32(30u+Sb.y));let D=Si(En(C),De(N(B,0u),-i32(24u)));return Df(C,Re(C,Re(D,Ir)));}

const AD=65536i;

fn Gp(A:Fa,B:W)-> Fa{return Vg(A,Id(Dz(Ti(A),B)));}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;return Gp(A,YA(F,C.Ta));}

fn Dz(A:Hc,Hq:W)-> u32{return select(Qm(A.Ia,Wk(Hq,A.Xa)),A.Ia+1u,Hq.Sc!=0u);}

fn Iv(A:u32)-> W{let B=De(Zd,AD);return Rf(Mu(En(Qc(A))),B,A==2147483648u);}

fn YA(A:u32,B:N)-> W{return Df(Iv(A),Ok(B));}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;let G=Iv(F);let H=Si(Re(G,UD),Os(C.Ta,C.Vd));return Gp(A,Df(CB(G,H),Ok(C.Ta)));}

const UD=W(2147483648u,-32,0u);

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;var G=A;let H=Bb(0u,F).x;if B.Qh==0u{G.Vb=Vn;G.Vb.Mh=H;}else if Oy(C){G.Ia=XF(C);G.Mh=H;}return G;}

fn Oy(A:Gb)-> bool{return Ha(A.Ta)!= 0u;}

fn XF(A:Gb)-> Ma{return A.Ta;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;return Gp(A,Iv(F));}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;let G=B.Wu;var H=A;let Og=Ok(C.Ta);if B.Qh==0u{H=Gp(A,Df(Qc(A.mu),Og));}else if !T(A.Ac.y,16384u){let I=Df(CC(Ti(A),Ha(A.Pg),Og),Qc(F));H.mu=Lj(Df(Qc(A.mu),Re(Qc(G),I)));}return H;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;return Ry(A,Qc(F));}

var<workgroup> Hx:array<Ma,256u>;

var<workgroup> Xx:array<N,256u>;

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let Wd=B.Lc;var F=Na;if E < A.Oa{F=Lp(A.Nb,E);}let G=Rh(F,A);let H=select(1073741824u,Le(Ti(A),Ha(F)),G);let I=Gl(H);let J=Fn(Ok(Di(I,E)),i32(24u));let M=MI(I,H+J);Hx[E]= F;Xx[E]= M;let O=Sk(Wd,Di(M,E));var Ta=Na;for(var R=0u;R < A.Oa;R++){Ta=Fb(Ta,select(Xx[R],Na,Lb(Hx[R],F)));}let Q=G&!Lb(O,Ta);return Vg(A,~Ci(select(Na,~F,Q),0u,E).xy);}

fn MI(A:N,B:u32)-> N{var C=Jc(Bf(A.x,B),24u);if A.y!=0u{C=Fb(C,Ee(Bf(A.y,B),32u - 24u));}return C;}



fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;var G=A;let H=Ha(A.Ia);let P=Vk(C.P);if B.Qh==0u{G.Vb=Vn;G.Vb.Oi=Qm(H,Vk(1000u));}else if B.Qh==1u{G.Vb.Oi=Ha(Gz(C));}else if B.Qh==2u{G.Vb.Jh=Fn(Wk(De(C.Ta,0),P),0);}else{let I=QB(H,A.Vb.Oi).Uf;let J=Wk(De(C.Ta,i32(19u)- 2*I),P);G=Vg(A,Id(Qm(H,Re(Qc(F),KJ(J)))));}return G;}

fn KJ(A:W)-> W{let B=32 -(A.Hb&1);let C=Ee(N(A.Ya,0u),u32(B));var D=0u;for(var E=2147483648u;E!=0u;E >>= 1u){D|=select(E,0u,Lb(C,Bf(D|E,D|E)));}return De(N(D,0u),(A.Hb - B)>> 1u);}

fn Gz(A:Gb)-> Ma{return ~A.Vd;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let Wd=B.Lc;var F=A;F.Vb.Ae=Sk(Wd,C.Ta);F.Vb.Al=Cd(C.Ta,F.Vb.Ae);return F;}

fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let Wd=B.Lc;var F=A;F.Vb.Jh=Fn(AA(C.Ta,C.Vd),i32(24u));F.Vb.Ae=Sk(Wd,C.Ta);F.Vb.Al=Cd(C.Ta,F.Vb.Ae);return F;}



fn Sf(A:Fa,B:Ve,C:Gb,D:Xb,E:u32)-> Fa{let F=B.Lc;let G=B.Wu;var H=A;if B.Qh==0u{let I=Jc(Uk(D,536870912u+B.UE),1u);let J=Lb(I,Sk(F,N(0u,2147483648u)));H.Vb=Vn;H.Vb.Oi=select(4294967295u,Dz(Ti(A),YA(G,C.Ta)),J);}else if Oy(C){H.Ia=Gz(C);}return H;}



const Ml=256u/32u;

const Nw=4294967295u;

var<workgroup> Qf:array<atomic<u32>,256u>;

var<workgroup> Ko:atomic<u32>;

var<workgroup> Eh:array<Ma,128u>;

fn VI(A:Pa,B:Fa,C:u32)-> u32{var D=Dv(Ij(A.Jd,A.Ib,0u,C));for(var E=16u;E < A.Ib;E+=16u){D=max(D,Dv(Ij(A.Jd,A.Ib,E,C)));}for(var F=C;F < Bh(B.Oa);F+=256u){D=max(D,Tm(Rm(B.Nb,B.Oa,F)));}return D;}

fn Qp(A:u32,B:u32)-> vec4<u32>{let C=Sj[B];let D=Sj[B+Ml];return vec4<u32>(vec4(C[0],C[1],C[2],C[3])>= vec4(A))+ vec4<u32>(vec4(D[0],D[1],D[2],D[3])>= vec4(A));}

fn DG(A:u32,B:u32,C:u32)-> Ma{Sj[C/4u][C%4u]= A;atomicExchange(&Qf[C],0u);workgroupBarrier();let D=Sj[C%32u*(Ml/4u)][0];let E=C/32u;let FJ=Qp(D,E)+ Qp(D,E+2u*Ml)+ Qp(D,E+4u*Ml)+ Qp(D,E+6u*Ml);atomicAdd(&Qf[C%32u],Bl(FJ));Tj(C);workgroupBarrier();let F=atomicLoad(&Qf[C])>= B;return Id(max(Pp(select(0u,D,F)),8388609u));}

fn PH(A:u32,B:u32)-> u32{var C=B;for(var D=atomicAdd(&Ko,countOneBits(B));(C!=0u)&(D < 256u);D++){Pf[D/4u][D%4u]= Bb(Nw,A+firstTrailingBit(C));C&=C - 1u;}return C;}

fn Fs(A:Pa,B:Fa,C:u32)-> u32{Pf[C/4u][C%4u]= Na;atomicExchange(&Qf[C],0u);if C==0u{atomicExchange(&Ko,0u);}var D=Na;let E=Ef(Ha(B.Sa));let F=(B.Sa.x==0u)& !T(B.Ac.y,512u);var G=Fh(A,B);loop{G=Wh(G,A,B.Sa,C);for(var H=0u;H < G.Lg;H+=256u){let I=H+(C+(((H+B.Sa.y)* 2654435761u)>> 24u))% 256u;if I < G.Lg{let group=Ji(G,A,I);var Ea=Fj(group,E);if(group.Y!=4294967295u)& F&(Ea!=0u){Ea=PH(group.Y,Ea);}for(;Ea!=0u;Ea&=Ea - 1u){let at=Gj(group,firstTrailingBit(Ea));if !Lb(at,B.Sa){let J=atomicAdd(&Ko,1u);if J < 256u{Pf[J/4u][J%4u]= at;}else{D=Pc(D,at);}}}}}if Sh(G,C){break;}}var M=Pf[C/4u][C%4u];if Ha(M)== Nw{M.y=Ri(A,Ff(M));}Pf[C/4u][C%4u]= Pc(M,D);workgroupBarrier();return atomicLoad(&Ko);}

fn Ix(A:Ma,B:u32)-> vec4<u32>{let C=Pf[B];return vec4<u32>(WA(Hf(vec4(C[0].x,C[1].x,C[2].x,C[3].x),vec4(C[0].y,C[1].y,C[2].y,C[3].y)),A));}

fn EK(A:u32,B:u32,C:u32){let D=firstLeadingBit(max(A,32u)- 1u)+ 1u;let E=C&((1u << D)- 1u);let F=Pf[E/4u][E%4u];var Hg=vec4(0u);for(var G=2u*(C >> D);4u*G < A;G+=2u*(256u >> D)){Hg+=Ix(F,G)+ Ix(F,G+1u);}atomicAdd(&Qf[E],Bl(Hg));if C < 128u{Eh[C]= Na;}workgroupBarrier();let H=atomicLoad(&Qf[E]);if(C < A)&(H < B){Eh[H]= F;}workgroupBarrier();}

fn XJ(A:Dr,B:Ma,C:Ma,D:Xb,E:u32)-> u32{let Yh=E%128u;let F=E < 128u;let G=Ff(C);let Qd=Uk(D,select(0u+G/32u,268435456u+G,F));let H=NF(Qd);if F{atomicExchange(&Qf[Yh],H.x);atomicExchange(&Qf[128u+Yh],H.y);}workgroupBarrier();let I=Le(KB(Ha(B),Rf(A.Xa,A.Ln,F)),Ha(C));var J=!Lb(C,Iy(B,Rf(A.Gt,A.Wx,F)));var M=Na;if F{M=select(Na,Gl(I),J);}else{let O=N(atomicLoad(&Qf[Yh]),atomicLoad(&Qf[E]));atomicExchange(&Qf[Yh],select(0u,Yk(I,QI(G,Qd,H,O)),J));}workgroupBarrier();if A.Wd!=4294967295u{let Ta=Hu(M,E);J&=(Yh==0u)| Lb(Ta.Hg,Sk(A.Wd,Ta.Og));}return select(0u,atomicLoad(&Qf[Yh]),F&J);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let C=U.Va[A.y];let D=C.Eb;let Z=Ch(U.Ba,D);if !Yg(U.Ba,D,Z,B){return;}var E=Yq(D,B);let F=Wp(D);E.Sa=DG(VI(Z,E,B),C.k,B);E.Sa=Uh(E.Sa,Id(Ha(E.Ia)));loop{let G=Fs(Z,E,B);EK(min(G,256u),C.k,B);E.Sa=Pc(E.Sa,Eh[C.k - 1u]);if Mc(G <= 256u,B){break;}}E.Ia=Pc(Eh[0],E.Sa);var H=Eh[B%128u];if T(D.Da,256u){Tj(B);let I=XJ(C.Is,E.Ia,H,F,B);H=select(Na,H,I!=0u);let J=Op(N(~B,I),0u);E.Pg=Eh[~J.x%128u];E.Vf=C.Vf;E.Xa=C.Is.Xa;Ts(U.Ba,C,E,E.Pg,B);}if T(D.Da,512u){if B < C.k{Qj(C.Nb,B,H);}Xk(D,Bp(E,C.Nb,C.k),B);}}







fn NF(A:N)-> N{return Sp(KC(A));}

fn OG(A:N)-> u32{return Sp(Pc(A,Cw)).y >> Wv;}

fn QI(A:u32,B:N,C:N,D:N)-> u32{let E=A%32u==B.x%32u;return OG(Fb(Jc(C,countTrailingZeros(32u)),select(D,Na,E)));}

const Uj=1024u/4u;

struct Od{Ba:Oc,Xf:array<u32>}

var<workgroup> Ra:array<u32,64u>;

var<workgroup> Xm:array<u32,64u>;

fn Vy(A:Xj,B:u32,C:u32,D:u32)-> u32{var La=D;if A.Bb==1u{La=U.Xf[A.S+B];}else if A.Bb==2u{La=Kc[A.S+B];}else if A.Bb==3u{La=K[C];}return La;}

fn Uy(at:u32)-> Xj{return Xj(U.Xf[at+0u],U.Xf[at+1u]);}

fn CA(A:u32,B:u32)-> bool{let C=K[A]>= B;if C{K[A]= 0u;}return C;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)A:vec3<u32>,@builtin(local_invocation_index)B:u32){let at=A.y*7u;let C=ZD(U.Xf[at+0u],U.Xf[at+1u],U.Xf[at+2u],Uy(at+3u),Uy(at+5u));let D=U.Ba.Ua;let E=C.Wa+B*12u;var F=false;if T(C.Da,8u)&(B==0u){F=CA(E+3u,D);}if T(C.Da,4u)&(B < C.Bi){F|=CA(E+0u,U.Ba.Rj.Ru);}if B+1u < C.Bi{let G=Vy(C.FF,B,E+1u,0u);let H=Vy(C.Xm,B,E+2u,B - 1u);F|=(G!=4294967295u)&(H+1u > B);Ra[B]= G;Xm[B]= select(4294967295u,H,H < B);K[E+1u]= select(0u,G,G < D);K[E+2u]= Xm[B];}workgroupBarrier();var I=Na;var J=false;let M=select(4294967295u,B - 1u,B < C.Bi);for(var O=M;O!=4294967295u;O=Xm[O]){I|=Ee(Zd,O);J|=Ra[O]== 4294967295u;}F|=(M!=4294967295u)& !J&(Ra[M%64u]>= D);let R=Yd(u32(F),B);if B < C.Bi{K[E+4u]= R;K[E+5u]= u32(J);K[E+6u]= I.x;K[E+6u+1u]= I.y;}}











struct ZD{Da:u32,Wa:u32,Bi:u32,FF:Xj,Xm:Xj}













