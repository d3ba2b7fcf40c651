struct Qf{Ca:Ge,Qb:array<Gn>}

@group(0)@binding(0)var<storage,read> Z:Qf;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let J=Gh(B.Q);let Pi=J.L.Pi;let S=Yq(B.Q,J,B.Ka,B.Yh);let Kn=id.x*256u+A;let D=Bh(S)- 1u - Kn;if Uf()|(Kn >= min(min(Pi.RF,J.L.Mv),Bh(S)))| !Gz(J,D){return;}let F=Bi(S,D);if F < Z.Ca.Ua{let at=TH(B.Ya,B.Nj,Ut(B.Ya,F));let Ra=GD(Pi,Kn);let Fb=atomicAdd(&Ha[at+0u],Ra.x);atomicAdd(&Ha[at+0u+1u],Ra.y+u32(Fb+Ra.x < Fb));atomicMax(&Ha[at+2u],Kn);atomicAdd(&Ha[at+3u],1u);}}































const Mx=-16777216i;

struct Aa{Vb:u32,Rb:i32,Wd:u32}

struct AM{Yh:u32,IB:u32,O:u32,Hi:u32}

struct Ws{O:u32,Hi:u32}

struct Ge{Qb:u32,Ua:u32,Wb:u32,Xc:u32,Ji:AM,Pb:Ws}

struct Mi{Ga:u32,ZD:u32,XD:u32,Fd:u32,Mh:u32,UI:u32,UB:u32,Cc:u32}

struct Gn{Ja:u32,Q:u32,Ka:u32,Yh:u32,Jk:u32,Ya:Mi,Ls:u32,Nj:u32,JB:u32}















struct Ts{Cd:u32,N:u32,mu:u32,Bd:u32,CE:u32}

struct Op{Ls:u32,N:u32,Tf:u32,C:u32,Xl:u32,Ro:u32,Fd:u32,Cl:u32,Ek:vec2<u32>}

struct Qs{Fs:u32,Tb:u32}

struct Ye{Sg:u32,Ni:u32,Be:u32}

struct Sc{O:u32,K:u32}

struct Jg{O:u32,K:u32,Vu:u32,EA:u32}

struct Rp{YS:Aa,VS:u32,Il:Aa,Jo:u32}

struct Ps{Oa:Aa,RF:u32,ZR:u32}

struct Rd{GA:u32,FH:u32,FU:u32,Fn:Sc,PJ:Jg,Qx:Jg,Gq:Sc,Pg:Rp,Mv:u32,BA:u32,Gy:u32,KS:u32,YT:u32,JA:u32,Ot:u32,ON:u32,WD:u32,Yz:u32,Pi:Ps,VJ:Sc,Qm:Sc,RU:u32,Dg:Jg,CC:Sc,AP:u32,DK:u32,LI:Sc,ST:u32,KI:u32,JS:u32,Gw:Jg,Ri:Sc,OQ:Sc,DR:u32,Dp:u32,DP:u32}

struct Hc{La:Ts,Id:Op,Yt:Qs,Nb:Ye,XA:u32,L:Rd}



fn Gh(at:u32)-> Hc{return Hc(Ts(I[at+0u],I[at+1u],I[at+2u],I[at+3u],I[at+4u]),Op(I[at+5u],I[at+6u],I[at+7u],I[at+8u],I[at+9u],I[at+10u],I[at+11u],I[at+12u],vec2<u32>(I[at+13u],I[at+14u])),Qs(I[at+15u],I[at+16u]),Ye(I[at+17u],I[at+18u],I[at+19u]),I[at+20u],Rd(I[at+21u],I[at+22u],I[at+23u],Sc(I[at+24u],I[at+25u]),Jg(I[at+26u],I[at+27u],I[at+28u],I[at+29u]),Jg(I[at+30u],I[at+31u],I[at+32u],I[at+33u]),Sc(I[at+34u],I[at+35u]),Rp(Aa(I[at+36u],i32(I[at+37u]),I[at+38u]),I[at+39u],Aa(I[at+40u],i32(I[at+41u]),I[at+42u]),I[at+43u]),I[at+44u],I[at+45u],I[at+46u],I[at+47u],I[at+48u],I[at+49u],I[at+50u],I[at+51u],I[at+52u],I[at+53u],Ps(Aa(I[at+54u],i32(I[at+55u]),I[at+56u]),I[at+57u],I[at+58u]),Sc(I[at+59u],I[at+60u]),Sc(I[at+61u],I[at+62u]),I[at+63u],Jg(I[at+64u],I[at+65u],I[at+66u],I[at+67u]),Sc(I[at+68u],I[at+69u]),I[at+70u],I[at+71u],Sc(I[at+72u],I[at+73u]),I[at+74u],I[at+75u],I[at+76u],Jg(I[at+77u],I[at+78u],I[at+79u],I[at+80u]),Sc(I[at+81u],I[at+82u]),Sc(I[at+83u],I[at+84u]),I[at+85u],I[at+86u],I[at+87u]));}







@group(1)@binding(0)var<storage,read_write> I:array<u32>;

@group(1)@binding(1)var<storage,read_write> G:array<u32>;

@group(1)@binding(2)var<storage,read_write> Di:array<u32>;

struct Lc{Q:u32,N:u32,Ka:u32,Ie:P}

fn Eq(Ka:u32,Jd:u32)-> P{var Ie=Bb;if Jd > 0u{let at=Ka+Jd*12u+6u;Ie=P(G[at],G[at+1u]);}return Ie;}

fn Yq(Q:u32,J:Hc,Ka:u32,Jd:u32)-> Lc{return Lc(Q,J.La.N,Ka,Eq(Ka,Jd));}

fn Kt(S:Lc)-> u32{return Nm(S.Ie);}

fn Bh(S:Lc)-> u32{return S.N+Kt(S);}

fn VA(Q:u32,D:u32)-> u32{return I[Q+88u+D/256u]+ D%256u;}

fn Vi(Q:u32,D:u32)-> u32{return Di[VA(Q,D)];}

fn RE(Ka:u32,Nc:u32)-> u32{return G[Ka+Nc*12u+1u];}

fn Bi(S:Lc,D:u32)-> u32{var F:u32;if D < S.N{F=Vi(S.Q,D);}else{F=RE(S.Ka,RH(S.Ie,D - S.N));}return F;}

alias P=vec2<u32>;

const Bb=P(0u,0u);

fn Gi(a:P,K:u32)-> P{let n=K&31u;let Ta=a.x << n;return select(P(Ta,(a.y << n)|((a.x >> 1u)>>(31u - n))),P(0u,Ta),K >= 32u);}

fn Vm(a:P)-> u32{return countLeadingZeros(select(a.y,a.x,a.y==0u))+ select(0u,32u,a.y==0u);}

fn Mk(a:u32,b:u32)-> P{let Ta=(a&65535u)*(b&65535u);let Ym=(a >> 16u)*(b&65535u)+(Ta >> 16u);let Md=(a&65535u)*(b >> 16u)+(Ym&65535u);return P((Md << 16u)|(Ta&65535u),(a >> 16u)*(b >> 16u)+(Ym >> 16u)+(Md >> 16u));}

fn Nm(a:P)-> u32{return countOneBits(a.x)+ countOneBits(a.y);}

fn Qr(Ia:vec2<u32>,V:u32,Pw:u32)-> vec2<u32>{let K=countOneBits((V >> Ia.x)&((1u << Pw)- 1u));return select(Ia,vec2(Ia.x+Pw,Ia.y - K),K <= Ia.y);}

fn RH(a:P,Fb:u32)-> u32{let Ta=countOneBits(a.x);let V=select(a.y,a.x,Fb < Ta);let Ck=Qr(Qr(vec2(0u,select(Fb - Ta,Fb,Fb < Ta)),V,16u),V,8u);return Qr(Qr(Qr(Ck,V,4u),V,2u),V,1u).x+select(32u,0u,Fb < Ta);}

@group(0)@binding(1)var<storage,read> Zl:u32;

fn Dz(CS:u32,Md:u32)-> bool{return i32(CS - Md)> 0;}

fn Uf()-> bool{return Dz(I[1u],Zl);}

@group(2)@binding(1)var<storage,read_write> Ha:array<atomic<u32>>;

const AD=4294967295u >> 12u;

fn YD(Ya:Mi,F:u32)-> u32{return Ya.ZD+(((F*2654435761u)>> 12u)& Ya.XD);}

fn Rq(Ya:Mi,D:u32)-> u32{return Ya.Fd+D*4u;}

fn Ut(Ya:Mi,F:u32)-> u32{var D=atomicLoad(&Ha[YD(Ya,F)]);var Ar=false;while(!Ar){let at=Rq(Ya,D);let EP=atomicLoad(&Ha[at+0u])& AD;let Eb=atomicLoad(&Ha[at+1u]);Ar=(EP==F)|(Eb==4294967295u);D=select(Eb,D,Ar);}return D;}

fn TH(Ya:Mi,Nj:u32,D:u32)-> u32{return Nj+Ya.Mh+D*4u;}

fn Gz(J:Hc,D:u32)-> bool{return(D >= J.La.Bd)|(J.L.KS!=0u);}



fn GD(Pi:Ps,Kn:u32)-> P{return Xj(min(Wr(Rg(Pi.Oa,Po(Kn)),i32(24u)),1073741824u));}

fn XE(Ga:u32)-> vec2<u32>{let x=0u - Ga;let Jq=(x >> 16u)& 255u;var Pa=(122u*Jq+151412u)* Jq+239653383u;Pa=(Pa >> 8u)* Jq+1031492221u;Pa=(Pa >> 8u)* Jq+2977063820u;let Vl=(1u << 30u)+(((Pa >> 8u)* Jq)>> 2u);let BT=((Vl >> 15u)*(((x&65535u)* 45488u)>> 16u))>> 9u;return vec2(Vl+BT,(Ga+((1u << 24u)- 1u))>> 24u);}

fn Xj(Ga:u32)-> P{let Xc=XE(Ga);let Ac=i32(43u - 30u)- i32(Xc.y);return P((Xc.x << u32(max(Ac,0)))>> u32(clamp(-Ac,0,31)),Xc.x >> u32(min(32 - Ac,31)));}

fn Gg(M:P,Rb:i32)-> Aa{let Jp=Vm(M);let ID=Gi(M,Jp&63u);let Ho=select(Rb+32 - i32(Jp),Mx,Jp==64u);return Aa(ID.y|u32(ID.x!=0u),Ho,0u);}

fn Ur(M:u32,Rb:i32)-> Aa{let Jp=countLeadingZeros(M);return Aa(M <<(Jp&31u),select(Rb - i32(Jp),Mx,M==0u),0u);}

fn Po(K:u32)-> Aa{return Ur(K,0);}

fn Ok(a:Aa,Wd:bool)-> Aa{return Aa(a.Vb,a.Rb,u32(Wd&(a.Vb!=0u)));}

fn Wr(a:Aa,Ga:i32)-> u32{let Fa=a.Rb+Ga;return select(select(0u,a.Vb >>(u32(-Fa)& 31u),Fa > -32),4294967295u,Fa > 0);}

fn Rg(a:Aa,b:Aa)-> Aa{return Ok(Gg(Mk(a.Vb,b.Vb),a.Rb+b.Rb),a.Wd!=b.Wd);}

struct Qf{Ca:Ge,Qb:array<WK>}

@group(1)@binding(0)var<storage,read_write> Ln:array<atomic<u32>>;

@group(1)@binding(2)var<storage,read_write> Al:array<atomic<u32>>;

fn Fg(Zd:u32)-> u32{return atomicLoad(&Ln[Zd]);}

fn Sh(Zd:u32,V:u32){atomicStore(&Ln[Zd],V);}

fn Js(Q:u32,D:u32)-> u32{return Fg(Q+88u+D/256u)+ D%256u;}

fn KM(Q:u32,Om:u32,K:u32,MD:bool,A:u32){let O=Fg(Q+1u);let AK=MD|(Fg(Q+0u)== 0u);let Mf=O+K <= Fg(Q+4u);let mu=Fg(Q+2u);for(var D=A;AK&Mf&(D < K);D+=256u){let Zd=Js(Q,O+D);atomicStore(&Al[Zd],Yd[Om+D]);atomicStore(&Al[Zd+256u],mu);}storageBarrier();if AK&(A==0u){Sh(Q+1u,select(O,O+K,Mf));Sh(Q+0u,select(5u,0u,Mf));if MD{Sh(Q+3u,O+K);Sh(Q+2u,0u);}}}

fn AT(Q:u32,Tb:u32){let N=Fg(Q+1u);let C=Fg(Q+3u)+ Tb;let TP=any(vec3(Fg(Q+0u))== vec3(1u,9u,10u));if(C < N)|((C==N)& !TP){var mu=0u;if Tb > 0u{mu=atomicLoad(&Al[Js(Q,C - 1u)+ 256u]);}Sh(Q+1u,C);Sh(Q+0u,0u);Sh(Q+2u,mu);atomicMin(&Ln[Q+5u+2u],C);atomicMin(&Ln[Q+17u+0u],C);atomicMin(&Ln[Q+20u],C);atomicMin(&Ln[Q+15u+1u],Tb);}}

fn AO(Q:u32,N:u32,Om:u32,K:u32,A:u32){let Bd=Fg(Q+3u);for(var V=A;V < K;V+=256u){let EG=V >= N;let Zd=Js(Q,select(V,V - N+Bd,EG));atomicStore(&Al[Zd+select(0u,256u,EG)],Yd[Om+V]);}}

fn PO(EE:u32,Wf:u32,T:u32,A:u32){if A < 4u{Sh(EE+A,Fg(Wf+A));}let N=Fg(Wf+1u);for(var D=T+A;D < N;D+=256u){let CI=Js(Wf,D);let JE=Js(EE,D);atomicStore(&Al[JE],atomicLoad(&Al[CI]));atomicStore(&Al[JE+256u],atomicLoad(&Al[CI+256u]));}}

fn GT(Ud:LC,Om:u32,A:u32){let Q=Ud.Zd;if Ud.Nl==0u{for(var V=A;V < Ud.K;V+=256u){Sh(Ud.Zd+V,Yd[Om+V]);}}else if Ud.Nl==1u{AO(Q,Ud.Bt,Om,Ud.K,A);}else if Ud.Nl <= 3u{KM(Q,Om,Ud.K,Ud.Nl==3u,A);}else if Ud.Nl==5u{PO(Q,Ud.Bt,Ud.K,A);}else if Ud.Nl==7u{for(var V=A;V < Ud.K;V+=256u){Sh(Ud.Zd+V,Fg(Ud.Bt+V));}}else if Ud.Nl==6u{if(A==0u)&(Fg(Q+0u)== 10u){Sh(Q+0u,0u);}}else if A==0u{AT(Q,Ud.Bt);}storageBarrier();}

@compute @workgroup_size(256u)fn main(@builtin(local_invocation_index)A:u32){let B=Z.Qb[0];let Ob=At(Fg(0u)- B.O,A);for(var V=Ob;V < B.N;V+=4u){let at=B.IO+V;let Ud=LC(Yd[at+0u],Yd[at+1u],Yd[at+2u],Yd[at+3u]);GT(Ud,at+4u,A);V+=select(0u,Ud.K,Ud.Nl <= 3u);}if A==0u{if Ob < B.N{Sh(0u,B.O+B.N);}if Dz(Zl,Fg(1u)){Sh(1u,Zl);}}}



























struct WK{IO:u32,N:u32,O:u32}

struct LC{Nl:u32,Zd:u32,Bt:u32,K:u32}



































var<workgroup> Uk:array<u32,256u>;

fn At(V:u32,A:u32)-> u32{Uk[A]= V;return workgroupUniformLoad(&Uk[0]);}

@group(2)@binding(0)var<storage,read> Yd:array<u32>;

var<workgroup> Ey:array<atomic<u32>,256u>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let J=Gh(B.Q);let Xb=J.L.Qx;let S=Yq(B.Q,J,B.Ka,B.Yh);atomicStore(&Ey[A],0u);var Of:Gx;if !Uf()&(id.x*256u+A < MI(Xb)){Of=FE(S,0u,Xb,id.x*256u+A);}workgroupBarrier();if Of.OE{atomicOr(&Ey[Of.Hd%256u],1u);}workgroupBarrier();if Of.QP&(atomicLoad(&Ey[Of.Hd%256u])== 0u){Zz(B,Z.Ca.Ua,B.Yh,Nz(Xb,Of.Hd),4294967295u);}}





fn WB(Q:u32,Mg:vec4<u32>)-> vec4<u32>{return vec4(Vi(Q,Mg.x),Vi(Q,Mg.y),Vi(Q,Mg.z),Vi(Q,Mg.w));}

fn Du(S:Lc,Mg:vec4<u32>)-> vec4<u32>{var Pb:vec4<u32>;if Ir(Mg)< S.N{Pb=WB(S.Q,Mg);}else{for(var Le=0u;Le < 4u;Le++){Pb=vec4(Pb.yzw,Bi(S,Ej(Mg,Le)));}}return Pb;}

struct Gx{Hd:u32,QP:bool,OE:bool}

fn MI(Zb:Jg)-> u32{return Zb.K+Zb.Vu*(256u - 1u)+ Zb.EA*(16u - 1u);}

fn Nz(Zb:Jg,Hd:u32)-> u32{return I[Zb.O+I[Zb.O+Hd+1u]- 1u];}

fn FE(S:Lc,O:u32,Zb:Jg,Of:u32)-> Gx{let Ry=Zb.Vu*256u;let HF=Ry+Zb.EA*16u;var Hd=Zb.Vu+Zb.EA+Of - HF;var Nv=1u;if Of < Ry{Hd=Of/256u;Nv=256u;}else if Of < HF{Hd=Zb.Vu+(Of - Ry)/ 16u;Nv=16u;}let Me=Zb.O+I[Zb.O+Hd+1u]- 1u;let N=Me - Zb.O - I[Zb.O+Hd];let Va=Bh(S);let R=Of&(Nv - 1u);var Cc=N <= Va - O;for(var Ob=4u*R;Cc&(Ob < N);Ob+=4u*Nv){let Ab=min(vec4(Ob+1u)+ Jf,vec4(N));let at=Me - Ab;Cc=all(Du(S,Va - Ab)== vec4(I[at.x],I[at.y],I[at.z],I[at.w]));}return Gx(Hd,R==0u,!Cc);}

const Jf=vec4(0u,1u,2u,3u);

fn Ir(Yc:vec4<u32>)-> u32{return max(max(Yc.x,Yc.y),max(Yc.z,Yc.w));}

fn Ej(Yc:vec4<u32>,D:u32)-> u32{let HI=select(Yc.xy,Yc.zw,(D&2u)!= 0u);return select(HI.x,HI.y,(D&1u)!= 0u);}

fn Zz(B:Gn,Ua:u32,Jd:u32,F:u32,Cg:u32){if F < Ua{atomicMax(&Ha[B.Nj+(Jd - B.Yh)* B.JB+Ut(B.Ya,F)],Cg);}}

fn CK(L:Rd,S:Lc,D:u32)-> vec2<u32>{let F=Bi(S,D);return select(vec2(0u),AC(L,min(F,Z.Ca.Ua - 1u),0u),F < Z.Ca.Ua);}

fn MJ(Ib:vec2<u32>,Ae:Sc)-> bool{var Cc=Ae.K <= Ib.y - Ib.x;for(var at=0u;Cc&(at < Ae.K);at++){Cc=ZB(Ib.x+at)== I[Ae.O+at];}return Cc;}

fn OO(L:Rd,S:Lc,D:u32,Ae:Sc)-> bool{var Ac=Ae.K;var Cc=true;for(var Ab=1u;Cc&(Ac > 0u)&(Ab <= min(D,40u));Ab++){let Ib=CK(L,S,D - Ab);let K=min(Ib.y - Ib.x,Ac);Ac-=K;Cc=MJ(vec2(Ib.y - K,Ib.y),Sc(Ae.O+Ac,K));}return Cc&(Ac==0u);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let J=Gh(B.Q);let L=J.L;if Uf()|(id.x >= L.Gw.K){return;}let S=Yq(B.Q,J,B.Ka,B.Yh);let Bp=Xr(L.Gw,id.x);for(var Ab=A;Ab < min(Bh(S),L.Yz);Ab+=256u){let D=Bh(S)- 1u - Ab;let Ib=CK(L,S,D);for(var Ds=1u;Ds < Bp.K;Ds++){if MJ(Ib,Sc(Bp.O+Ds,Bp.K - Ds)){if OO(L,S,D,Sc(Bp.O,Ds)){atomicMax(&Ha[B.Ya.UB+B.Yh],D+1u);}}}}}





fn Xr(Zb:Jg,Hd:u32)-> Sc{let Vf=I[Zb.O+Hd];return Sc(Zb.O+Vf,I[Zb.O+Hd+1u]- Vf);}

fn AC(L:Rd,F:u32,Cu:u32)-> vec2<u32>{let at=L.Dp+F;let Ib=vec2(I[at],I[at+1u]);return select(Ib,Ib.yy,(Ib.x&Cu)!= 0u)& vec2(~2147483648u);}

fn ZB(at:u32)-> u32{return(I[at/4u]>>(at%4u*8u))& 255u;}

struct Qf{Ca:Ge,Qb:array<Mp>}

const Cx=64u+1u;

var<workgroup> HE:array<u32,Cx>;

var<workgroup> Fv:array<atomic<u32>,Cx>;

var<workgroup> Zt:array<atomic<u32>,2>;

fn YA(B:Mp,V:u32)-> u32{return B.Ka+V*12u+8u;}

fn BV(B:Mp,J:Hc,Gs:bool,A:u32)-> Xe{let La=J.La;var Jl=0u;if Y(B.Ja,262144u){if Af(Gs&((La.Cd==0u)|(La.Cd==10u)),A){let S=Lc(B.Q,La.N,0u,Bb);let Pb=La.N - JD(Py(J,S,A),J);Jl=Ig(CF(S,J.L,min(Pb,256u),A),A);}}let Tb=select(La.N - La.Bd,0u,Y(B.Ja,1u));return Xe(0u,Jl << 14u,La.mu,Tb);}

fn TO(B:Mp,Hw:Xe,Hb:bool,A:u32){for(var E=A;!Hb&(E < B.Ti);E+=256u){var Da=Hw;Da.Cd|=select(7u,8u,E==0u);Wy(Z.Ca.Pb,B.Zo+E,Da);Iw(B.Da+E*4u,Da);G[YA(B,E)]= select(4294967295u,0u,E==0u);}if A==0u{G[B.Ao]= 0u;MA(Hb);}}

fn ZP(Da:Xe,Ie:P,Ke:u32,Wf:u32,A:u32)-> bool{if A < Cx{let Kd=Hk(Da)&((Da.Cd&255u)== 0u);HE[A]= select(4294967295u,Da.M,Kd);atomicStore(&Fv[A],4294967295u);}if A < 2u{atomicStore(&Zt[A],0u);}workgroupBarrier();if(Ke!=4294967295u)&(HE[Wf]== Ke){atomicMin(&Fv[Wf],A);}workgroupBarrier();if atomicLoad(&Fv[Wf])== A{atomicOr(&Zt[(A - 1u)/ 32u],1u <<((A - 1u)% 32u));}workgroupBarrier();return all((Ie&~P(atomicLoad(&Zt[0]),atomicLoad(&Zt[1])))== Bb);}

fn UO(B:Mp,Gb:u32,A:u32){let N=Ig(Gb,A);if Gb > 0u{G[YA(B,Gb)]= A - 1u;}if(A==0u)|((A > N)&(A < B.Ti)){G[YA(B,A)]= select(4294967295u,N,A==0u);}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let Hb=Uf();let J=Gh(B.Q);let E=min(A,B.Ti - 1u);let Zd=B.Da+E*4u;var Da=ZG(Zd);let Ka=YG(B.Ka+E*12u);let Nc=YG(B.Ka+(max(E,1u)- 1u)* 12u);let Ie=select(Bb,Ka.Ie,E > 0u);let Wf=select(0u,Nc.Wf+1u,E > 0u);let Gb=Nm(Ie);let Ez=Y(B.Ja,1u);let BP=!Ez&(J.La.Cd!=0u);let Ij=Y(B.Ja,2u)& !BP&(Ka.Ij!=0u);let Gs=Ij|Y(B.Ja,2097152u|131072u);let Hw=BV(B,J,Gs,A);if Y(B.Ja,131072u){TO(B,Hw,Hb,A);return;}if Gs{Da=Hw;Da.Cd|=select(J.La.Cd,6u,Ij);}else if !Ez{var mu=J.La.mu;let SE=Hk(Da)&(NA(J,Gb)== 0u);if Y(B.Ja,32u)&(SE|(E > 0u)){mu=G[B.Da+select(Wf,E,SE)* 4u+2u];}Da.mu=mu;Da=Wo(J,Gb,Da);}let Ke=select(4294967295u,Nc.Gj,(E > 0u)&(E==A)&(Ka.Cr==0u));let Hz=ZP(Da,Ie,Ke,Wf,A)&(E==A);if Y(B.Ja,4194304u){UO(B,select(0u,Gb,Hz&Hk(Da)),A);}storageBarrier();if Hb|(A >= B.Ti){return;}if !Hz{Da=Xe(0u,7u,0u,0u);}WI(B.Q,J,Da);if Hz&(atomicLoad(&Fv[E])== 4294967295u){if !Ez&!Gs{VI(B.Q,J,Da);}G[B.Ao]= select(Gp(Da),Nc.Gj,!Hk(Da)&(E > 0u));}if Y(B.Ja,33554432u)&(E==0u){TJ(B.Q+17u,Ka.Nb);}Wy(Z.Ca.Pb,B.Zo+E,Da);Da.mu=LE(J,Da.mu);Iw(Zd,Da);}



















































struct Mp{Ja:u32,Q:u32,Zo:u32,Ka:u32,Da:u32,Ti:u32,Ao:u32}

fn TJ(at:u32,M:Ye){I[at+0u]= M.Sg;I[at+1u]= M.Ni;I[at+2u]= M.Be;}

struct ZC{E:u32,Gj:u32,Wf:u32,MB:u32,Ij:u32,Cr:u32,Ie:vec2<u32>,NV:u32,Nb:Ye}



fn YG(at:u32)-> ZC{return ZC(G[at+0u],G[at+1u],G[at+2u],G[at+3u],G[at+4u],G[at+5u],vec2<u32>(G[at+6u],G[at+7u]),G[at+8u],Ye(G[at+9u],G[at+10u],G[at+11u]));}

struct Xe{M:u32,Cd:u32,mu:u32,Tb:u32}





fn ZG(at:u32)-> Xe{return Xe(G[at+0u],G[at+1u],G[at+2u],G[at+3u]);}

fn Iw(at:u32,M:Xe){G[at+0u]= M.M;G[at+1u]= M.Cd;G[at+2u]= M.mu;G[at+3u]= M.Tb;}

fn LA(Hb:bool){if !Hb{I[1u]= Zl;}}

fn MA(Hb:bool){G[0u]= Zl+u32(Hb);LA(Hb);}

@group(2)@binding(1)var<storage,read_write> Wh:array<u32>;



fn Y(Ja:u32,KO:u32)-> bool{return(Ja&KO)!= 0u;}

fn Vd(K:u32)-> u32{return select(4294967295u,(1u <<(K%32u))- 1u,K < 32u);}

var<workgroup> Rf:array<atomic<u32>,3>;

fn Af(YM:bool,A:u32)-> bool{return At(u32(YM),A)!= 0u;}

fn PT(V:u32,A:u32){workgroupBarrier();Uk[A]= V;workgroupBarrier();}

fn RT(A:u32)-> u32{return Uk[A];}

fn Ip(A:u32){if A < 3u{atomicStore(&Rf[A],0u);}}

fn Ht(A:u32){workgroupBarrier();Ip(A);workgroupBarrier();}

fn Qv(VM:u32,M:u32){if M!=0u{atomicMax(&Rf[VM],M);}}

fn Ig(M:u32,A:u32)-> u32{Ht(A);return DA(M);}

fn DA(M:u32)-> u32{Qv(0u,M);workgroupBarrier();return atomicLoad(&Rf[0]);}

fn NA(J:Hc,Gb:u32)-> u32{let La=J.La;let RO=select(0u,5u,La.N+Gb >= La.CE);let Dm=select(RO,2u,La.N+Gb - La.Bd >= J.L.FH);return select(La.Cd,Dm,La.Cd==0u);}

fn LE(J:Hc,Fm:u32)-> u32{return select(Fm,J.L.FU,Fm==0u);}

fn Rt(S:Lc,O:u32,Va:u32,Pb:Sc)-> bool{var Cc=Pb.K <= Va - O;for(var Ob=0u;Cc&(Ob < Pb.K);Ob+=4u){let Ab=min(vec4(Ob+1u)+ Jf,vec4(Pb.K));let at=Pb.O+Pb.K - Ab;Cc=all(Du(S,Va - Ab)== vec4(I[at.x],I[at.y],I[at.z],I[at.w]));}return Cc;}





fn Br(Nb:Ye)-> bool{return(Nb.Ni!=0u)&(Nb.Be==0u);}

fn JD(Nb:Ye,J:Hc)-> u32{return select(max(Nb.Be/2u - Nb.Be%2u,J.La.Bd),Nb.Sg,Br(Nb));}

fn Ku(Uj:Sc,F:u32)-> bool{var T=Uj.O;for(var K=Uj.K;K > 1u;K-=K/2u){T+=select(0u,K/2u,I[T+K/2u]<= F);}return(Uj.K!=0u)&(I[T]== F);}

fn XM(J:Hc,S:Lc,O:u32,Va:u32)-> u32{let Dg=J.L.Dg;var Be=4294967295u;for(var Og=1u;Og < Dg.K;Og++){if Rt(S,O,Va,Xr(Dg,Og)){Be=min(Be,2u*Va+u32(Og!=1u));}}if Va <= J.La.Bd{Be=select(Be,2u*Va,Ku(J.L.Fn,Bi(S,Va - 1u)));}return Be;}

fn Py(J:Hc,S:Lc,A:u32)-> Ye{var Fh=J.Nb;if Fh.Ni > Fh.Sg{Fh=Ye();}let Me=select(Bh(S),0u,J.L.Dg.K==0u);var O=0u;for(var Va=Fh.Sg+1u+A;Va <= Me;Va+=256u){O=select(O,Va,Rt(S,0u,Va,Xr(J.L.Dg,0u)));}O=max(Ig(O,A),Fh.Ni);let AG=(O==Fh.Ni)&(Fh.Be!=0u)&(Fh.Be/2u <= Fh.Sg);var Be=4294967295u;for(var Va=max(Fh.Sg,O)+ 1u+A;(O!=0u)& !AG&(Be==4294967295u)&(Va <= Me);Va+=256u){Be=XM(J,S,O,Va);}Be=~Ig(~Be,A);return Ye(Bh(S),O,select(select(Be,0u,Be==4294967295u),Fh.Be,AG));}

var<workgroup> Cp:array<atomic<u32>,256u/4u>;

const Yj=16u;

var<workgroup> Xy:array<atomic<u32>,256u/Yj>;

var<workgroup> Uq:array<atomic<u32>,64u+1u>;



fn TM(L:Rd,Cq:u32)-> u32{var Ac=Cq;var D=0u;var Kd=true;while(Kd&(D < 256u)){let N=atomicLoad(&Xy[D/Yj]);Kd=Ac >= N;Ac-=select(0u,N,Kd);D+=select(0u,Yj,Kd);}var F=0u;for(Kd=D < 256u;Kd;D++){F=RT(D);Kd=Ac >=(F&Vd(12u));Ac-=select(0u,F&Vd(12u),Kd);}var Ck=255u;if F!=0u{Ck=ZB(Kw(L,F >> 12u).y - 1u - Ac);}return Ck;}

fn KP(L:Rd,Ne:u32,Nf:u32)-> bool{var Cc=true;for(var Ob=0u;Cc&(Ob < Nf);Ob+=16u){let V=min(Ob/4u+Jf,vec4((Nf - 1u)/ 4u));let at=L.Ri.O+Ne - 4u*V;let Ib=vec4(atomicLoad(&Cp[V.x]),atomicLoad(&Cp[V.y]),atomicLoad(&Cp[V.z]),atomicLoad(&Cp[V.w]));let EV=32u - 8u*min(Nf - 4u*V,vec4(4u));Cc=all(((vec4(I[at.x],I[at.y],I[at.z],I[at.w])^ Ib)>> EV)== vec4(0u));}return Cc;}

fn CF(S:Lc,L:Rd,Pb:u32,A:u32)-> u32{let Va=Bh(S);var R=0u;if A < Pb{let F=Bi(S,Va - 1u - A);let Ib=Kw(L,F);R=(F << 12u)|(Ib.y - Ib.x);}if A < 256u/4u{atomicStore(&Cp[A],0u);}if A < 256u/Yj{atomicStore(&Xy[A],0u);}PT(R,A);atomicAdd(&Xy[A/Yj],R&Vd(12u));workgroupBarrier();if A < L.DR{atomicOr(&Cp[A/4u],TM(L,A)<<(24u - A%4u*8u));}workgroupBarrier();var Xz=0u;for(var Ne=A;Ne < L.Ri.K;Ne+=256u){let Ch=AF(L,Ne);let Nf=TG(Ch);if !Y(Ch,256u)& KP(L,Ne,Nf){atomicOr(&Uq[Ne/32u],1u <<(Ne%32u));Xz=max(Xz,Nf);}}return Xz;}

fn Kw(L:Rd,F:u32)-> vec2<u32>{return AC(L,F,L.DP);}

fn AF(L:Rd,Ne:u32)-> u32{return I[L.Ri.O+L.Ri.K+Ne];}

fn TG(Ch:u32)-> u32{return Ch >> 9u;}

fn Hk(Da:Xe)-> bool{return Y(Da.Cd,256u);}

fn Wo(J:Hc,Gb:u32,Hj:Xe)-> Xe{let Sx=NA(J,Gb);var Da=Xe(0u,Sx,Hj.mu,J.La.N+Gb - J.La.Bd);if Sx==0u{Da.M=Hj.M;Da.Cd=Hj.Cd;}else if Sx==10u{Da.Cd|=Hj.Cd&~Vd(14u);}if Hk(Da){Da.Tb++;let Eg=(Da.Cd >> 11u)& 3u;var Kq=select(select(0u,10u,Eg==1u),9u,Eg==2u);Kq=select(Kq,2u,Da.Tb >= J.L.FH);Da.Cd|=select(Kq,1u,Eg==3u);}return Da;}

fn Gp(Da:Xe)-> u32{return select(0u,Da.M,Hk(Da));}

fn WI(Q:u32,J:Hc,Da:Xe){if Hk(Da){let Zd=VA(Q,J.La.Bd+Da.Tb - 1u);Di[Zd]= Da.M;Di[Zd+256u]= Da.mu;}}

fn VI(Q:u32,J:Hc,Da:Xe){I[Q+0u]= Da.Cd&255u;I[Q+1u]= J.La.Bd+Da.Tb;I[Q+2u]= Da.mu;}

fn Wy(Pb:Ws,Zo:u32,Da:Xe){if Pb.O!=4294967295u{Wh[Pb.O+Zo*Pb.Hi]= Gp(Da);}}

struct Qf{Ca:Ge,Qb:array<AL>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let D=id.x*256u+A;if Uf()|(D >= B.K){return;}let Eh=B.Eh.O+D*B.Eh.Hi;let Tl=B.Tl.O+D*B.Tl.Hi;if B.Nq==1u{Wh[Tl]= G[Eh];}else if B.Nq==0u{G[Eh]= Yd[Tl];}else if B.Nq==2u{Wh[Eh]= Yd[Tl];}else if B.Nq==5u{let Cd=G[B.ZS+D*4u+1u];Wh[Tl]= select(0u,G[Eh],Y(Cd,256u));}else{let La=XG(Eh);let F=Vi(Eh,max(La.N,1u)- 1u);let Ao=select(0u,F,(La.N > 0u)&(F < Z.Ca.Ua));Wh[Tl]= select(Ao,La.N - La.Bd,B.Nq==4u);}}











struct AL{Nq:u32,Tl:Ws,Eh:Ws,K:u32,ZS:u32}

fn XG(at:u32)-> Ts{return Ts(I[at+0u],I[at+1u],I[at+2u],I[at+3u],I[at+4u]);}



var<workgroup> Jy:atomic<u32>;

var<workgroup> Cl:atomic<u32>;

var<workgroup> Ek:array<atomic<u32>,2>;

fn DH(L:Rd)-> Sc{return Sc(L.Fn.O,select(0u,L.Fn.K,L.GA > 0u));}

fn EH(L:Rd,D:u32)-> vec2<u32>{let Hg=DH(L);let Mb=select(vec2(L.VJ.O - Hg.K,RC),vec2(Hg.O,QC),D < Hg.K);return vec2(I[Mb.x+D],Mb.y);}

fn Oi(Ya:Mi,F:u32)-> bool{let Zg=1u <<(F%32u);return !Y(atomicOr(&Ha[Ya.Ga+F/32u],Zg),Zg);}

fn ZF(L:Rd,F:u32)-> bool{var V=0u;if(L.WD!=4294967295u)&(F < Z.Ca.Ua){V=I[L.WD+F/32u];}return Y(V,1u <<(F%32u));}

fn UG(Ya:Mi,L:Rd,D:u32,F:u32){let at=Rq(Ya,D);atomicStore(&Ha[at+0u],F|select(0u,PC,ZF(L,F)));atomicStore(&Ha[at+1u],atomicExchange(&Ha[YD(Ya,F)],D));atomicStore(&Ha[at+2u],0u);atomicStore(&Ha[at+3u],0u);}

fn VF(Ya:Mi,L:Rd,F:u32){if Oi(Ya,F){UG(Ya,L,atomicAdd(&Jy,1u),F);}}

fn EU(Ya:Mi,L:Rd,Ua:u32,A:u32){for(var Ec=A;Ec*32u < Ua;Ec+=256u){atomicStore(&Ha[Ya.Ga+Ec],0u);}for(var Vx=A;Vx <= Ya.XD;Vx+=256u){atomicStore(&Ha[Ya.ZD+Vx],4294967295u);}storageBarrier();for(var D=A;D < L.Gq.K;D+=256u){let F=I[L.Gq.O+2u*D];if Oi(Ya,F){UG(Ya,L,D,F);}}storageBarrier();let Yu=DH(L).K+L.VJ.K;for(var D=A;D < Yu+L.Qx.K;D+=256u){var F:u32;if D < Yu{F=EH(L,D).x;}else{F=Nz(L.Qx,D - Yu);}VF(Ya,L,F);}storageBarrier();for(var D=A;D < Yu;D+=256u){let F=EH(L,D);atomicOr(&Ha[Rq(Ya,Ut(Ya,F.x))+ 0u],F.y);}}

fn ED(Ya:Mi,J:Hc,D:u32,F:u32,TN:bool){if F < Z.Ca.Ua{let at=Rq(Ya,Ut(Ya,F));let Tc=select(4294967295u,1u,TN);atomicAdd(&Ha[at+2u],Tc);atomicAdd(&Ha[at+3u],select(0u,Tc,Gz(J,D)));}}

fn WM(B:Gn,Fd:u32,A:u32){let Xb=Fd*select(1u+4u,1u,B.JB==B.Ya.Mh);for(var E=0u;(B.Nj!=4294967295u)&(E <= B.Jk - B.Yh);E++){for(var V=A;V < Xb;V+=256u){let Df=select(B.Ya.Mh - Fd,0u,V < Fd);atomicStore(&Ha[B.Nj+E*B.JB+Df+V],0u);}}}

fn KE(J:Hc,N:u32)-> u32{return min(Rr(J,N),Qw(N,J.L.BA));}

fn IT(O:u32,Va:u32)-> u32{return Va - min(O,Va);}

const EL=1u << 24u;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)DI:u32){let A=select(DI,EL,Uf());let B=Z.Qb[id.y];let Ya=B.Ya;let J=Gh(B.Q);let L=J.L;let N=J.La.N;let S=Lc(B.Q,N,B.Ka,~Bb);let Jt=KE(J,N);let Va=N+B.Jk;var De=J.Id;var Ks=IT(Jt,min(KE(J,De.N),De.Tf));let Mf=min(De.Fd+Ks+Va - max(De.Tf,Jt),Z.Ca.Ua)<= Ya.Mh;let BG=(De.Ls==B.Ls)& Mf&(De.Tf >= De.Ro);if !BG{De=Op();De.Fd=L.Gq.K;Ks=0u;}let Xl=De.N - De.Tf;let XH=Rr(J,De.N);if(A < Xl)&(De.Tf+A >= XH){let D=De.Tf+A;ED(Ya,J,D,atomicLoad(&Ha[Ya.UI+D%256u]),false);}if A==0u{atomicStore(&Jy,De.Fd);atomicStore(&Cl,select(0u,De.Cl,Xl==0u));atomicStore(&Ek[0],0u);atomicStore(&Ek[1],0u);}storageBarrier();if Af(!BG,DI){EU(Ya,L,Z.Ca.Ua,A);}let Ro=max(De.Ro,Qw(N,256u));let QH=max(Qw(De.Tf,select(0u,L.Yz,Xl!=0u)),Jt);for(var Gd=A;Gd < Ks+Va - QH;Gd+=256u){let D=select(QH - Ks,Jt,Gd < Ks)+ Gd;let F=Bi(S,D);if F < Z.Ca.Ua{VF(Ya,L,F);}if(D >= Ro)&(D < N){atomicStore(&Ha[Ya.UI+D%256u],F);}if ZF(L,F){if D < N{atomicMax(&Cl,D+1u);}else{atomicOr(&Ek[(D - N)/ 32u],1u <<((D - N)% 32u));}}}storageBarrier();workgroupBarrier();let O=Rr(J,N);let Ui=min(vec2(O,XH),vec2(De.Tf));let Ze=N - max(De.Tf,O);for(var Sf=A;Sf < Ze+Zk(Ui.x,Ui.y);Sf+=256u){let D=select(min(Ui.x,Ui.y)+ Sf - Ze,N - 1u - Sf,Sf < Ze);ED(Ya,J,D,Vi(B.Q,D),(Sf < Ze)|(Ui.x < Ui.y));}let Fd=atomicLoad(&Jy);WM(B,Fd,A);if(L.Gw.K!=0u)&(A <= B.Jk){atomicStore(&Ha[Ya.UB+A],0u);}if A==0u{let Id=Op(B.Ls,N,N,De.Tf,Xl,Ro,Fd,atomicLoad(&Cl),P(atomicLoad(&Ek[0]),atomicLoad(&Ek[1])));JU(B.Q+5u,Id);}}









fn JU(at:u32,M:Op){I[at+0u]= M.Ls;I[at+1u]= M.N;I[at+2u]= M.Tf;I[at+3u]= M.C;I[at+4u]= M.Xl;I[at+5u]= M.Ro;I[at+6u]= M.Fd;I[at+7u]= M.Cl;I[at+8u]= M.Ek.x;I[at+9u]= M.Ek.y;}

fn Qw(K:u32,Ji:u32)-> u32{return K - min(K,Ji);}

fn Rr(J:Hc,N:u32)-> u32{let T=select(0u,J.La.Bd,J.L.YT!=0u);return max(Qw(N,J.L.Mv),T);}

fn Zk(a:u32,b:u32)-> u32{return max(a,b)- min(a,b);}

const QC=1u << 31u;

const PC=1u << 30u;

const RC=1u << 29u;

struct Qf{Ca:Ge,Qb:array<SL>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let Hb=Uf();let La=XG(B.Q);var R=0u;for(var An=A;An < B.Di;An+=256u){R=max(R,G[B.Ak+An]);}let Na=Ig(R,A);let D=(Na&Vd(20u))+ A;var F=4294967295u;if(Na!=0u)&(La.Cd==0u)&(A < B.K)&(D < La.N){F=Vi(B.Q,D);}let Va=~Ig(select(0u,~A,F >= Z.Ca.Ua),A);if !Hb&(A < B.K){Wh[B.O+A]= select(4294967295u,F,A < Va);}}

struct SL{Q:u32,Ak:u32,Di:u32,Qi:u32,VO:u32,O:u32,K:u32}



var<workgroup> Gv:array<vec3<u32>,64u>;

var<workgroup> RI:array<u32,256u+64u>;



var<workgroup> Ou:array<atomic<u32>,(64u << 3u)>;

const Bx=(1u << 12u)- 1u;

fn RJ(B:Gn,Nc:u32,C:u32){let N=C&Bx;Zz(B,Z.Ca.Ua,Nc+1u,C >> 12u,select(N,4294967295u,N==Bx));}

fn KQ(Nc:u32,F:u32,N:u32)-> u32{let Rc=(Nc << 3u)|((F*2654435761u)>>(32u - 3u));let R=(F << 12u)| min(N,Bx);var Lf=atomicLoad(&Ou[Rc]);if Lf < R{Lf=atomicMax(&Ou[Rc],R);}return select(min(Lf,R),0u,(Lf >> 12u)== F);}

fn FJ(Bj:P,Gb:u32,Fa:u32,A:u32)-> u32{var F=RI[A+64u - Gb];if Gb >= Fa{var Nc=Gb - Fa;if Nm(Bj)+ Vm(Bj)!= 64u{Nc=RH(Bj,Nc);}F=Gv[Nc].x;}return F;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let J=Gh(B.Q);let N=J.La.N;let Fa=id.x*256u+A+1u;let Au=!Uf()&(Fa <= min(J.L.BA,N+B.Jk));if A < B.Jk{Gv[A]= vec3(RE(B.Ka,A),Eq(B.Ka,A+1u));}for(var D=A;D < 256u+64u;D+=256u){let Ab=max(id.x*256u+D+1u,64u+1u)- 64u;RI[D]= Vi(B.Q,N - min(Ab,N));}for(var Rc=A;Rc <(B.Jk << 3u);Rc+=256u){atomicStore(&Ou[Rc],0u);}let NM=atomicLoad(&Ha[B.Ya.Cc+select(0u,Fa - 1u,Au)]);workgroupBarrier();var Pn=Bb;for(var Nc=0u;Au&(Nc < B.Jk);Nc++){let Bj=Gv[Nc].yz;let Gb=Nm(Bj);if(Fa >= N+Gb)|(FJ(Bj,Gb - 1u,Fa,A)!= Gv[Nc].x){Pn|=Gi(Lg,Nc);}var Ld=Gb+NM;if any((Pn&Bj)!= Bb){Ld=Nm(Ue(Bj,63u - Vm(Pn&Bj)))- 1u;}let Cg=YI(J.L,N+Gb,Fa,Ld);if(Cg!=0u)&(Fa <= N+Gb)&(Nc+1u >= B.Yh){let F=FJ(Bj,Gb,Fa,A);var Fy=0u;if F < Z.Ca.Ua{Fy=KQ(Nc,F,Cg);}if Fy!=0u{RJ(B,Nc,Fy);}}}workgroupBarrier();for(var Rc=A;Rc <(B.Jk << 3u);Rc+=256u){let C=atomicLoad(&Ou[Rc]);if C!=0u{RJ(B,Rc >> 3u,C);}}}

const Lg=P(1u,0u);

fn Ue(a:P,K:u32)-> P{let n=K&31u;let Sb=a.y >> n;return select(P((a.x >> n)|((a.y << 1u)<<(31u - n)),Sb),P(Sb,0u),K >= 32u);}

fn YI(L:Rd,N:u32,Fa:u32,Ld:u32)-> u32{let SF=min(Ld,L.Gy - min(Fa,L.Gy));let JP=(L.JA!=0u)&(Ld+1u >= L.JA);let YP=(SF >= L.Ot)&(Fa < min(N,L.Gy));return select(select(0u,SF+1u,YP),4294967295u,JP);}

struct Qf{Ca:Ge,Qb:array<Xw>}

fn FR(C:Qa,Dd:Ww,A:u32)-> vec4<u32>{let YR=Ei(Dd.UE,Dd.Oz,Y(A,1u));let AS=PH(Ei(Dd.Bs,C.Oa,Y(A,1u)));return EO(Cb(KF(C.T,Ei(YR,AS,Y(A,2u)))),A);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}let Dd=B.Dd;let Dc=Hv(H);var C=Mr(H,A);if Dd.Oa.Vb!=0u{C.Tg=B.Tg;C.Oa=Dd.Oa;}let Kk=FR(C,Dd,A);let RK=Fj(C,Ag(Kk.x));C=Fj(RK,Ag(Kk.y));var Ug:Xs;if Dd.Qe!=4294967295u{Ug=JV(H,E,RK,LB(Cb(C.T),Dd.Bs,Kk.z),Dd.Qe,A);}var Gf=Ex(Bb,Bb,false,true);let AQ=(Dd.Oz.Wd!=0u)&(Dd.Oa.Vb==Dd.Bs.Vb)&(Dd.Oa.Rb==Dd.Bs.Rb);let Fl=KR(Z.Ca.Qb,Ug.Sm&AQ,Ug.Ep);var Wa=NN(E,H.Je,C,LB(Cb(C.T),C.Oa,Kk.w),Dc);loop{C.Rh=ZO(Wa,Fl,A);if Af((Dd.Qe==4294967295u)| !Hq(C.Pd)| all(C.Rh==C.T),A){break;}Gf=AV(Gf,Ug,C.Rh,A);if Af(Gf.Bz,A){break;}C.Ea=Oc(C.Rh,Lg);Wa.C.Ea=C.Ea;}Qy(Z.Ca,B,C,C.Rh,A);if Y(H.Ja,512u){To(H,C,A);}}









































































const JL=14436148i;

const KL=-26336846i;

const LL=37958805i;

const ML=3958058i;

const NL=52511337i;

const OL=128582691i;

const PL=387291450i;

const QL=1549082005i;

struct Sd{Ja:u32,E:u32,Ka:u32,Da:u32,Pk:u32,Cz:u32,TR:u32,Ak:u32,Rk:u32,Kc:u32,Je:u32,We:u32,Aq:u32,X:u32,PB:u32,OB:u32,Tg:Aa,Oa:Aa}

struct Ww{UE:Aa,Oz:Aa,Qe:u32,Bs:Aa,Oa:Aa}

struct Xw{H:Sd,Q:u32,Jd:u32,Zo:u32,Ao:u32,k:u32,Mb:u32,Tg:Aa,Dd:Ww}



struct Up{Tm:u32,Tb:u32,mu:u32,Aq:u32}





fn YQ(at:u32)-> Up{return Up(G[at+0u],G[at+1u],G[at+2u],G[at+3u]);}



struct Xg{T:vec2<u32>,Yg:u32,Ra:u32}



fn AH(at:u32)-> Xg{return Xg(vec2<u32>(G[at+0u],G[at+1u]),G[at+2u],G[at+3u]);}

struct Us{Xm:u32,Fk:u32,Bf:u32,Pv:u32,Tc:vec2<u32>,Cm:vec2<u32>}

struct Qa{Pd:vec2<u32>,T:vec2<u32>,Ea:vec2<u32>,Fk:u32,Tg:Aa,Oa:Aa,Mb:u32,Kb:u32,Dh:u32,mu:u32,Rh:vec2<u32>,Lb:Us}

fn Su(at:u32)-> Qa{return Qa(vec2<u32>(G[at+0u],G[at+1u]),vec2<u32>(G[at+2u],G[at+3u]),vec2<u32>(G[at+4u],G[at+5u]),G[at+6u],Aa(G[at+7u],i32(G[at+8u]),G[at+9u]),Aa(G[at+10u],i32(G[at+11u]),G[at+12u]),G[at+13u],G[at+14u],G[at+15u],G[at+16u],vec2<u32>(G[at+17u],G[at+18u]),Us(G[at+19u],G[at+20u],G[at+21u],G[at+22u],vec2<u32>(G[at+23u],G[at+24u]),vec2<u32>(G[at+25u],G[at+26u])));}

fn LU(at:u32,M:Qa){G[at+0u]= M.Pd.x;G[at+1u]= M.Pd.y;G[at+2u]= M.T.x;G[at+3u]= M.T.y;G[at+4u]= M.Ea.x;G[at+5u]= M.Ea.y;G[at+6u]= M.Fk;G[at+7u]= M.Tg.Vb;G[at+8u]= u32(M.Tg.Rb);G[at+9u]= M.Tg.Wd;G[at+10u]= M.Oa.Vb;G[at+11u]= u32(M.Oa.Rb);G[at+12u]= M.Oa.Wd;G[at+13u]= M.Mb;G[at+14u]= M.Kb;G[at+15u]= M.Dh;G[at+16u]= M.mu;G[at+17u]= M.Rh.x;G[at+18u]= M.Rh.y;G[at+19u]= M.Lb.Xm;G[at+20u]= M.Lb.Fk;G[at+21u]= M.Lb.Bf;G[at+22u]= M.Lb.Pv;G[at+23u]= M.Lb.Tc.x;G[at+24u]= M.Lb.Tc.y;G[at+25u]= M.Lb.Cm.x;G[at+26u]= M.Lb.Cm.y;}

struct Jb{Xn:bool,O:u32,Ua:u32,Wb:u32,Kc:u32,We:u32,JK:u32}

fn Rj(Ca:Ge,H:Sd)-> Jb{var D=H.E;if Y(H.Ja,4u){D=G[H.Ka+0u];}let Vf=D - Ca.Ji.Yh;let Lu=H.We==4294967295u;return Jb(Vf < Ca.Ji.IB,Ca.Ji.O+Vf*Ca.Ji.Hi,Ca.Ua,Ca.Wb,H.Kc,select(H.We,H.Kc,Lu),select(0u,4294967295u,Lu));}

fn Jj(Ca:Ge,H:Sd,E:Jb,A:u32)-> bool{var Xn=H.E - Ca.Ji.Yh < Ca.Ji.IB;if Y(H.Ja,4u){Xn=Af(E.Xn,A);}return Xn;}

@group(2)@binding(0)var<storage,read> Dw:array<vec4<u32>>;

fn Mj(D:u32)-> u32{return Ej(Dw[D/4u],D);}

const Km=23u;

const Xk=(~2147483648u >> Km)<< Km;

const Li=2147483648u|Xk;

fn Gm(Sa:u32)-> u32{return Sa;}

fn OH(Ef:u32)-> u32{return Ef;}

fn DB(E:Jb,F:u32)-> u32{let at=E.O+min(F,E.Ua - 1u);return(Mj(at/2u)>>(at%2u*16u))<< 16u;}

fn Es(Xb:vec2<u32>)-> vec4<u32>{return vec4(Xb.x << 16u,Xb.x&4294901760u,Xb.y << 16u,Xb.y&4294901760u);}



struct Zc{Gc:vec4<u32>,Ab:vec4<u32>}

fn Jh(E:Jb,F:u32)-> Zc{let Xb=Dw[(E.O+min(F,E.Ua - 1u))/ 8u];return Zc(Es(Xb.xy),Es(Xb.zw));}

fn Am(Sa:Zc,Ga:u32)-> Zc{let Cu=vec4(Li);return Zc(select(Cu,Sa.Gc,Ee(Ga,0u)),select(Cu,Sa.Ab,Ee(Ga,4u)));}

fn Oo(E:Jb,F:u32)-> u32{return Kj(Gm(DB(E,F)));}

fn Tt(E:Jb,F:u32)-> u32{return Vd(E.Ua - min(F,E.Ua));}

fn Ms(E:Jb,F:u32)-> u32{return((G[E.We+F/32u]| E.JK)>>(F%32u))& Tt(E,F);}

fn OK(E:Jb,F:u32)-> Db{return Rc(select(0u,Oo(E,F),Y(Ms(E,F),1u)),F);}

fn Ih(Ja:vec4<bool>,Fa:u32)-> u32{let Ga=select(vec4(0u),vec4(1u << Fa)<< Jf,Ja);return Ga.x|Ga.y|Ga.z|Ga.w;}

fn Ee(Ga:u32,Fa:u32)-> vec4<bool>{return(vec4(Ga)&(vec4(1u << Fa)<< Jf))!= vec4(0u);}

fn Vq(Yc:vec4<f32>)-> f32{return Yc.x+Yc.y+Yc.z+Yc.w;}

fn EO(V:u32,A:u32)-> vec4<u32>{Uk[A]= V;workgroupBarrier();let Xb=vec4(Uk[0],Uk[1],Uk[2],Uk[3]);workgroupBarrier();return Xb;}

fn Hm(M:P,Md:u32,A:u32)-> vec3<u32>{Ht(A);return Zu(M,Md);}

fn Zu(M:P,Md:u32)-> vec3<u32>{Qv(1u,M.y);Qv(2u,Md);workgroupBarrier();let Sb=atomicLoad(&Rf[1]);Qv(0u,select(0u,M.x,M.y==Sb));workgroupBarrier();return vec3(atomicLoad(&Rf[0]),Sb,atomicLoad(&Rf[2]));}



fn Im(M:P,A:u32)-> P{Ht(A);if any(M!=Bb){atomicAdd(&Rf[0],M.x&Vd(22u));atomicAdd(&Rf[1],Ue(M,22u).x&Vd(22u));atomicAdd(&Rf[2],Ue(M,2u*22u).x);}workgroupBarrier();let Ym=Gi(P(atomicLoad(&Rf[1]),0u),22u);let Sb=Gi(P(atomicLoad(&Rf[2]),0u),2u*22u);return Oc(P(atomicLoad(&Rf[0]),Sb.y),Ym);}

fn VK(M:f32,A:u32)-> f32{const Lx=f32(1u << 11u);const XC=f32(1u << 23u);Ht(A);if M > 0.0{atomicAdd(&Rf[0],u32(M*Lx));atomicAdd(&Rf[1],u32(fract(M*Lx)* XC));}workgroupBarrier();return(f32(atomicLoad(&Rf[0]))+ f32(atomicLoad(&Rf[1]))/ XC)/ Lx;}

const Kp=Us(0u,4294967295u,0u,4294967295u,Bb,Bb);

fn SS(Ja:u32,Tm:bool,T:Db,Yg:u32)-> vec2<u32>{let HG=Y(Ja,16u)&(Yg!=0u);let Kq=select(select(0u,3u,Cb(T)== 0u),4u,HG);let Cd=Kq|1024u|select(0u,512u,Yg!=0u);return vec2(select(0u,~Yg,HG),select(7u,Cd,Tm));}

fn Hq(Pd:vec2<u32>)-> bool{return(Pd.y&255u)== 0u;}

fn Ow(H:Sd,A:u32)-> Qa{let Pk=YQ(H.Pk);let R=AH(H.Ak+min(A,H.Rk - 1u)* 4u);let Ha=A < H.Rk;Ip(A);workgroupBarrier();let Na=Zu(select(Bb,R.T,Ha),select(0u,R.Yg,Ha));let Iu=Cb(Na.xy)>= 4294967294u;let T=Db(Na.x,select(Na.y,select(0u,2147483648u,Na.y==4294967295u),Iu));let Pd=SS(H.Ja,Pk.Tm!=0u,T,Na.z)| vec2(0u,select(0u,16384u,Iu));let Ea=Ag(8388609u);let Mb=select(vec2(H.Aq,Pk.Aq),vec2(H.Ak+H.Rk*4u,1u),Iu);return Qa(Pd,Ff(T,Ea),Ea,4294967295u,H.Tg,H.Oa,Mb.x,select(0u,Mb.y,Hq(Pd)),u32(Hq(Pd)& !Iu),Pk.mu,Bb,Kp);}

fn Mr(H:Sd,A:u32)-> Qa{var C:Qa;if Y(H.Ja,1024u){C=Su(H.Cz);}else{C=Ow(H,A);}return C;}

fn To(H:Sd,C:Qa,A:u32){storageBarrier();if A==0u{LU(H.TR,C);}}

fn Hv(H:Sd)-> Qd{return Qd(P(H.PB,H.OB),G[H.Pk+1u]);}

fn Fj(C:Qa,Me:Db)-> Qa{var ME=C;ME.Ea=Ff(C.Ea,Zm(Me,C.T));return ME;}

fn KF(T:Db,Df:Aa)-> Db{var Kk=8388609u;if Df.Wd==0u{Kk=Er(Cb(T),Df);}return Ag(Kk);}

fn Mw(x:vec2<u32>,ZI:u32)-> vec2<u32>{let Pa=x.x+x.y;return vec2(Pa,((x.y << ZI)|(x.y >>(32u - ZI)))^ Pa);}

fn Is(x:vec2<u32>,r:vec4<u32>)-> vec2<u32>{return Mw(Mw(Mw(Mw(x,r.x),r.y),r.z),r.w);}

fn XU(Ma:vec2<u32>,FN:vec2<u32>)-> vec2<u32>{let OA=vec4(13u,15u,26u,6u);let WE=vec4(17u,29u,16u,24u);let Kv=Ma.x^Ma.y^466688986u;var x=Is(FN+Ma,OA)+ vec2(Ma.y,Kv+1u);x=Is(x,WE)+ vec2(Kv,Ma.x+2u);x=Is(x,OA)+ vec2(Ma.x,Ma.y+3u);x=Is(x,WE)+ vec2(Ma.y,Kv+4u);return Is(x,OA)+ vec2(Kv,Ma.x+5u);}

fn IK(Rv:P)-> P{return P((Rv.x&~31u)| 16u,Rv.y);}

const TC=P(2u,0u);

const NC=58u - 24u - 32u;

fn KA(NS:u32)-> u32{let u=i32(~NS >> 8u);return select((1354760192u - bitcast<u32>(f32(u)))<< 1u,1073741824u,u==0);}

fn Uo(Ga:u32,Dc:u32)-> u32{return 1073741824u - Ga+Dc;}

struct Qd{MT:P,Tb:u32}

fn Lo(Dc:Qd,D:u32)-> P{return XU(Dc.MT,vec2(Dc.Tb,D));}

fn GK(Dc:Qd,F:u32)-> u32{var Uu:P;var Wj=Bb;var Eu=false;for(var Xa=0u;Xa < 3u;Xa++){let Ga=Lo(Dc,select(268435456u+F,0u+F/32u,Xa==0u));Uu=Ev(select(IK(Ga),Ff(Wj,TC),Xa==2u));Eu|=(Xa==0u)&(F%32u==Ga.x%32u);let R=select(Uu,Bb,Eu);Wj=Oc(Wj,select(R,Ue(Uu,countTrailingZeros(32u)),Xa==0u));}return Uu.y >> NC;}

fn Oc(a:P,b:P)-> P{let Ta=a.x+b.x;return P(Ta,a.y+b.y+u32(Ta < a.x));}

fn Xf(a:P,b:P)-> P{return P(a.x - b.x,a.y - b.y - u32(a.x < b.x));}

fn Wc(a:P,b:P)-> bool{return(a.y < b.y)|((a.y==b.y)&(a.x < b.x));}

fn Ff(a:P,b:P)-> P{return select(a,b,Wc(a,b));}

fn Zm(a:P,b:P)-> P{return select(b,a,Wc(a,b));}

fn MH(a:P,b:u32)-> vec3<u32>{let Ta=Mk(a.x,b);return vec3(Ta.x,Oc(Mk(a.y,b),P(Ta.y,0u)));}

alias Db=P;

fn Kj(Ga:u32)-> u32{let Ma=select(Ga|2147483648u,0u - Ga,Ga >= 2147483648u);let Lu=Ma - 8388609u <= 2147483648u+2139095040u - 8388609u;return select(0u,min(Ma,2147483648u+2139095039u),Lu);}

fn Dr(Ma:u32)-> u32{let Ga=select(Ma - 2147483648u,2147483648u|(2147483648u - Ma),Ma < 2147483648u);return select(Ga,2147483648u|2139095040u,Ma==0u);}

fn Rc(Ma:u32,F:u32)-> Db{return Db(~F << 12u,Ma);}

fn Cb(at:Db)-> u32{return at.y;}

fn Ph(at:Db)-> u32{return ~at.x >> 12u;}

fn Ag(Ma:u32)-> Db{return Db(0u,Ma);}

fn Ei(Or:Aa,Yx:Aa,Xx:bool)-> Aa{return Aa(select(Or.Vb,Yx.Vb,Xx),select(Or.Rb,Yx.Rb,Xx),select(Or.Wd,Yx.Wd,Xx));}

fn Tq(Ef:u32)-> vec2<u32>{let Fq=max(Ef >> 23u,1u);return vec2(Ef -((Fq - 1u)<< 23u),Fq);}

fn Pe(Ma:u32)-> Aa{let Xc=Tq(Zk(Ma,2147483648u));return Ok(Ur(Xc.x,i32(Xc.y)- 150),Ma < 2147483648u);}

fn TI(a:Aa,up:bool)-> u32{let Fq=a.Rb+158;let Rn=u32(max(9 - Fq,8));let C=(a.Vb >> 1u)>> min(Rn - 1u,31u);let Lh=select(a.Vb <<((32u - Rn)& 31u),min(a.Vb,1u),Rn > 32u);let WO=select((Lh|(C&1u))> 2147483648u,(Lh!=0u)&(a.Wd==0u),up);let Ef=min((u32(clamp(Fq,1,255)- 1)<< 23u)+ C+u32(WO),2139095039u);return select(2147483648u+Ef,2147483648u - Ef,a.Wd!=0u);}

fn GB(a:Aa)-> Aa{return Ok(a,a.Wd==0u);}

fn Wl(a:Aa,b:Aa)-> Aa{let XJ=(a.Rb < b.Rb)|((a.Rb==b.Rb)&(a.Vb < b.Vb));let Lj=Ei(a,b,XJ);let Bm=Ei(b,a,XJ);let Df=u32(min(Lj.Rb - Bm.Rb,63));let Hf=P(Bm.Vb << 31u,Bm.Vb >> 1u);let Yo=Ue(Hf,Df);let Zp=P(Yo.x|u32(any(Gi(Yo,Df)!= Hf)),Yo.y);let LD=P(Lj.Vb << 31u,Lj.Vb >> 1u);let Pa=select(Xf(LD,Zp),Oc(LD,Zp),Lj.Wd==Bm.Wd);return Ok(Gg(Pa,Lj.Rb - 31),Lj.Wd!=0u);}

fn Kh(a:Aa,b:Aa)-> Aa{return Wl(a,GB(b));}

fn Er(T:u32,Df:Aa)-> u32{return TI(Kh(Pe(T),Df),true);}

fn Aw(Ma:u32,Fa:i32)-> u32{let M=i32(Ma - 2147483648u);let Xc=Tq(u32(abs(M)));let Ac=i32(Xc.y)+(Fa - 150);return((Xc.x << u32(clamp(Ac,0,31)))>> u32(clamp(-Ac,0,31)))* u32(sign(M));}

struct He{T:u32,Oa:Aa,Fa:i32,GF:u32,Od:u32}

fn RB(Oa:Aa)-> i32{return Oa.Rb+32+i32(24u);}

fn PH(Oa:Aa)-> Aa{return Aa(2147483648u,-RB(Oa),0u);}

fn LB(T:u32,Oa:Aa,Od:u32)-> He{return He(T,Oa,RB(Oa),Aw(T,RB(Oa)),Od);}

fn Xh(W:He,Ma:u32)-> u32{let Df=W.GF - Aw(Ma,W.Fa);let Ga=u32(Nk(i32(min(Df,~2147483648u)),W.Oa.Vb));return select(min(Ga,1073741824u),1073741824u,Ma < W.Od);}

struct Jn{W:He,T:f32,Oa:f32,Ci:u32}

fn AJ(Fe:Jn,Bc:Zj,Sa:vec4<u32>)-> vec4<f32>{return select(vec4(0.0),HB(Sa,Fe.T,Fe.Oa),Lv(Bc,Sa));}

fn Xv(Fe:Jn,Bc:Zj,Sa:Zc)-> vec4<f32>{return AJ(Fe,Bc,Sa.Gc)+ AJ(Fe,Bc,Sa.Ab);}

fn CT(Fe:Jn,Bc:Zj,E:Jb,F:u32)-> f32{let We=Ms(E,F);var a=Jh(E,F);var b=Jh(E,F+8u);var c=Jh(E,F+2u*8u);var d=Jh(E,F+3u*8u);if We!=4294967295u{a=Am(a,We);b=Am(b,We >> 8u);c=Am(c,We >>(2u*8u));d=Am(d,We >>(3u*8u));}let Gc=Xv(Fe,Bc,a)+ Xv(Fe,Bc,b);return Vq(Gc+Xv(Fe,Bc,c)+ Xv(Fe,Bc,d));}

fn HV(E:Jb,C:Qa,Fe:Jn,Vv:f32,A:u32)-> P{let Iz=Fe.Ci!=0u;let Ru=Ph(C.Ea)/ 32u;var Pm=Bb;var Fl=Vv;var U=Vj(E,C);loop{let QN=(U.Jc==0u)& U.Ju&(C.Dh!=0u)&(Ru*32u < E.Ua);U=Ql(U,E,C.Ea,A);let UD=(U.Zh - Qj(U.Kb))/ Os;for(var D=A;Iz&(D < UD);D+=256u){let Ec=Iv[D];let Ra=CT(Fe,Ii(Cb(C.Ea)+ u32(Ec > Ru)),E,Ec*32u);Fl+=select(Ra,0.0,Ec==Ru);}for(var D=A;D < U.Kb+select(UD,u32(QN),Iz)* 32u;D+=256u){var at:Db;if D < U.Kb{at=Tu(C.Mb,D);}else{let Gd=D - U.Kb;at=OK(E,select(Iv[Gd/32u],Ru,Iz)* 32u+Gd%32u);}if !Wc(at,C.Ea){Pm=Oc(Pm,Xj(Xh(Fe.W,Cb(at))));}}if Ml(U,A){break;}}return Im(Oc(Pm,JO(Fl)),A);}

fn LR(H:Sd,E:Jb,C:Qa,Nd:Ki,A:u32)-> f32{var Ra=0.0;if Y(H.Ja,2048u)&(A < C.Dh*E.Wb){let Jc=AH(H.Ak+A*4u);Ra=bitcast<f32>(Jc.Ra)* exp2(-Sy(Nd,vec4(Cb(Jc.T))).x);}return Ra;}

struct Xs{E:Jb,C:Qa,Qe:u32,Fe:Jn,Sm:bool,Ep:f32}

fn JV(H:Sd,E:Jb,C:Qa,W:He,Qe:u32,A:u32)-> Xs{let Nd=Wt(W);let PR=!Y(C.Pd.y,512u)&(C.Dh!=0u);let Ci=select(0u,DT(E,Nd.T,Nd.Oa),PR);return Xs(E,Fj(C,Ag(W.Od)),Qe,Jn(W,Nd.T,Nd.Oa,Ci),Y(H.Ja,2048u),LR(H,E,C,Nd,A));}

struct Ex{Ra:P,SG:P,CG:bool,Bz:bool}

fn AV(Fh:Ex,Ug:Xs,at:Db,A:u32)-> Ex{let E=Ug.E;let Fb=Fj(Ug.C,Oc(at,Lg)).Ea;var Gf=Fh;let GS=Xj(Xh(Ug.Fe.W,Cb(at)));Gf.Bz=false;while(Af(!Wc(GS,Gf.SG),A)){let Ci=select(Ug.Fe.Ci,0u,Gf.CG);let Zn=any(Gf.Ra!=Bb);var Fe=Ug.Fe;Fe.Ci=Ci;var Xa=Ug.C;Xa.Ea=select(Xa.Ea,Fb,Zn);var Vv=0.0;if !Zn&(Ci!=0u)& Ug.Sm{Xa.Dh=0u;Vv=Ug.Ep;}let Ra=HV(E,Xa,Fe,Vv,A);let Df=Xf(Ff(Ra,Gf.Ra),Zm(Ra,Gf.Ra));let MP=(Ci==0u)| Wc(Ue(Ff(Ra,Gf.Ra),Ci),Df);if Af(Zn&MP,A){Gf.Bz=Wc(Ra,Gf.Ra);break;}Gf.Ra=Go(select(Ug.Qe,2147483648u,Zn),Ra);Gf.CG|=Zn;if !Zn{let VN=select(Ue(Ra,Ci),Bb,Ci==0u);let Cm=Xf(Ra,Zm(Ra,Oc(Gf.Ra,VN)));Gf.SG=Ue(Cm,32u - countLeadingZeros(E.Ua));}}return Gf;}

const In=1u << 12u;

const CD=1.0/f32(1u << 20u);

const Kx=1.0/f32(1u << 24u);

const ZK=1.0/f32(1u << 17u);

const UC=1.0/(f32(1u << 30u)* f32(1u << 30u));

const HL=8.0*UC;

const VC=-90 - 31;

struct Ki{Um:bool,Ta:u32,Sb:u32,T:f32,Oa:f32}

fn JF(Oa:Aa)-> f32{return bitcast<f32>((u32(max(Oa.Rb,VC)+ 31+126)<< 23u)+(Oa.Vb >> 8u));}

fn Wt(W:He)-> Ki{let Um=W.Oa.Rb >= VC;let Ta=select(W.T,W.Od,Um);return Ki(Um,Ta,W.T,bitcast<f32>(Dr(W.T)),JF(W.Oa));}

fn MG(Yb:vec4<u32>)-> vec4<f32>{return bitcast<vec4<f32>>(select(vec4(0u)- Yb,Yb^vec4(2147483648u),Yb >= vec4(2147483648u)));}

fn Sy(W:Ki,Yb:vec4<u32>)-> vec4<f32>{let Fo=MG(clamp(Yb,vec4(W.Ta),vec4(W.Sb)));return bitcast<vec4<f32>>(bitcast<vec4<u32>>(W.T - Fo)& vec4(~2147483648u))* W.Oa;}

fn Yr(W:Ki,Yb:vec4<u32>,Je:vec4<u32>)-> vec4<u32>{let IN=min(Sy(W,Yb)* f32(1u << 24u),vec4(f32(1073741824u)));return(1073741824u+In)+ Je - vec4<u32>(vec4<i32>(IN));}

fn NG(W:Ki,Ed:u32)-> u32{return Kj(bitcast<u32>(W.T - f32(Ed)/(W.Oa*f32(1u << 24u))));}

fn Rz(W:Ki,Ed:u32)-> u32{let Ma=max(NG(W,Ed+In),1u)- 1u;return select(0u,Ma,W.Um&(Ed < 1073741824u));}

fn PQ(W:Ki,Re:u32,Kf:u32)-> u32{return Rz(W,1073741824u+Re - min(Kf,1073741824u+Re));}

fn MK(CV:vec2<f32>)-> vec2<f32>{return max(vec2(-CD,CD)- log2(max(CV,vec2(UC))),vec2(0.0));}

fn VR(F:u32,Re:u32,Io:u32)-> vec2<u32>{let Cs=bitcast<f32>(1354760192u -(Re&~(2u*32u - 1u))/ 2u)* Kx;let PA=MK(1.0 - vec2(Cs,Cs*(1.0+ZK)+ Kx));let QA=MK((vec2(1.0,0.0)+ f32(Io >> 8u))* Kx);let Wj=PA/f32(32u)+ select(QA,vec2(0.0),F%32u==Re%32u);let Dc=f32(64u - 58u)- log2(clamp(Wj.yx,vec2(HL),vec2(63.0)));return vec2<u32>(Dc*f32(1u << 24u))+ vec2(0u,2u*In)- In;}

fn ES(Io:u32)-> u32{let Re=KA(Io);return Re - select(countTrailingZeros(32u)<< 24u,0u,Re==1073741824u);}

fn Wq(W:Ki,Yb:vec4<u32>,Ha:vec4<bool>)-> vec4<f32>{return select(vec4(0.0),exp2(-Sy(W,Yb)),Ha);}

const SC=f32(1u << 15u);

const GL=1.0/f32(1u << 7u);

const Zw=1.0/f32(1u << 23u);

const VL=256.0*Zw;

const YL=2.0*Zw;

const RL=4.0*Zw;

const MC=0.0;

fn So(Sa:vec4<u32>)-> vec4<f32>{return bitcast<vec4<f32>>(Sa);}

fn HB(Sa:vec4<u32>,T:f32,Oa:f32)-> vec4<f32>{return exp2(fma(So(Sa),vec4(Oa),vec4(-T*Oa)));}

fn DT(E:Jb,T:f32,Oa:f32)-> u32{let Sk=min(abs(T),SC);let OT=min(f32(E.Ua)* exp2(1.0 - min(Sk*Oa,64.0)),1.0);let CH=VL+f32(E.Wb)* YL+Oa*(Sk*RL+OT*MC);let Um=(abs(T)< SC)&(Oa >= GL)&(CH < 1.0/8.0);return select(0u,126u -(bitcast<u32>(CH)>> 23u),Um);}

fn JO(Ra:f32)-> P{let M=Pe(Kj(bitcast<u32>(Ra)));return Ue(P(0u,M.Vb),u32(min(32 - i32(43u)- M.Rb,63)));}

const FL=3.0;

const XK=3.0;

var<workgroup> QI:array<u32,1024u>;

var<workgroup> BB:atomic<u32>;

struct Wi{E:Jb,Je:u32,C:Qa,W:He,Nd:Ki,Dc:Qd}

fn NN(E:Jb,Je:u32,C:Qa,W:He,Dc:Qd)-> Wi{return Wi(E,Je,Fj(C,Ag(W.Od)),W,Wt(W),Dc);}

struct Np{at:Db,Ta:u32,Sb:u32,Sl:u32}

struct Vw{Vo:Yk,Ra:f32}

fn RM(Wa:Wi,Jc:u32,A:u32)-> Vw{let Kc=Wm(Wa.E.Kc,Wa.E.Wb,Jc,A);let Je=Wm(Wa.Je,Wa.E.Wb,Jc,A);let Rl=VD(Kc,Wa.C.Ea,Jc,A)& Vd(Wa.E.Wb - Jc);let Nd=Wa.Nd;let Vo=Yk(select(vec4(0u),Yr(Nd,Kc[0],Je[0]),Ee(Rl,0u)),select(vec4(0u),Yr(Nd,Kc[1],Je[1]),Ee(Rl,4u)),select(vec4(0u),Yr(Nd,Kc[2],Je[2]),Ee(Rl,8u)),select(vec4(0u),Yr(Nd,Kc[3],Je[3]),Ee(Rl,12u)));let Qh=Wq(Nd,Kc[0],Ee(Rl,0u))+ Wq(Nd,Kc[1],Ee(Rl,4u))+ Wq(Nd,Kc[2],Ee(Rl,8u))+ Wq(Nd,Kc[3],Ee(Rl,12u));return Vw(Vo,Vq(Qh));}

fn UQ(Wa:Wi,A:u32)-> f32{var Qh=vec4(0.0);for(var D=A;D < Qj(Wa.C.Kb);D+=256u){let Yb=Bo(Wa.C.Mb,Wa.C.Kb,D).Yb;Qh+=Wq(Wa.Nd,Yb,Yb >= vec4(Cb(Wa.C.Ea)));}return Vq(Qh);}

fn PM(Ra:f32,Do:f32)-> u32{let Dc=f32(64u - 58u)+ log2(max(Ra,1.0)* log(2.0))- Do;return 1073741824u+u32(max(Dc,0.0)* f32(1u << 24u));}

fn SH(Wa:Wi,D:u32)-> Db{var at:Db;if D < Wa.C.Kb{at=Tu(Wa.C.Mb,D);}else{at=OK(Wa.E,D - Wa.C.Kb);}return at;}

struct Hn{group:u32,FF:u32,Ba:u32}

fn SR(Wa:Wi,U:Wg,group:u32,Kf:u32)-> Hn{let Ea=Cb(Wa.C.Ea);var Eb=Hn(group+256u,4u*group,0u);if group < Qj(U.Kb){let Qc=Bo(U.Mb,U.Kb,group);let at=Wa.Je+min(MS(Qc),vec4(Wa.E.Ua - 1u))/ 32u;let Je=vec4(G[at.x],G[at.y],G[at.z],G[at.w]);Eb.Ba=Ih((Yr(Wa.Nd,Qc.Yb,Je)>= vec4(Kf))&(Qc.Yb >= vec4(Ea)),0u);}else{let F=AI(U,group);let Qi=PQ(Wa.Nd,G[Wa.Je+F/32u],Kf);Eb.FF=Wa.C.Kb+F;Eb.Ba=Yv(BJ(Wa.E,F),Ii(max(Qi,Ea)));}return Eb;}

fn BO(Wa:Wi,U:Wg,O:Hn,Kf:u32)-> Hn{var Vc=O;var Ub=0u;while(((Vc.Ba!=0u)|(Vc.group < U.Zh))&(Ub <= 1024u)){if Vc.Ba==0u{Vc=SR(Wa,U,Vc.group,Kf);}if Vc.Ba!=0u{Ub=atomicAdd(&BB,countOneBits(Vc.Ba));for(;(Vc.Ba!=0u)&(Ub < 1024u);Ub++){QI[Ub]= Vc.FF+firstTrailingBit(Vc.Ba);Vc.Ba&=Vc.Ba - 1u;}Ub+=u32(Vc.Ba!=0u);}}return Vc;}

fn ZM(Wa:Wi,Na:Np,at:Db,Kf:u32,A:u32)-> Np{let F=Ph(at);let Re=G[Wa.Je+F/32u];let Io=Lo(Wa.Dc,268435456u+F).y;let Ed=Xh(Wa.W,Cb(at));let Oj=Uo(Ed,select(ES(Io),Re,F%32u==Re%32u));var LK=Na;if(Oj >= Kf)& Kl(at,Wa.C){let Mo=(1073741824u - Ed)+ VR(F,Re,Io);let Ta=(max(Mo.x,256u)/ 256u - 1u)* 256u+A;let JC=Ta > Na.Ta;let Sl=max(Na.Sl,select(Mo.y,Na.Sb,JC));LK=Np(select(Na.at,at,JC),max(Ta,Na.Ta),select(Na.Sb,Mo.y,JC),Sl);}return LK;}

fn WN(Wa:Wi,R:Db,Pl:u32,PP:bool,A:u32)-> Db{let K=select(0u,Wa.C.Kb+Wa.C.Dh*Wa.E.Ua,PP);var Na=Bb;var Mn=0u;for(var D=A;D < K+256u;D+=256u){var at=R;if D < K{at=SH(Wa,D);}if Kl(at,Wa.C){let Ed=Xh(Wa.W,Cb(at));if Uo(Ed,G[Wa.Je+Ph(at)/ 32u])>= Pl{let Pm=Uo(Ed,GK(Wa.Dc,Ph(at)));Na=select(Na,at,(Pm > Mn)|((Pm==Mn)& Wc(Na,at)));Mn=max(Mn,Pm);}}}return Hm(select(Bb,Na,Mn==Ig(Mn,A)),0u,A).xy;}

struct Dx{Do:f32,Sm:bool,Ep:f32}

fn KR(Ti:u32,Sm:bool,Ep:f32)-> Dx{return Dx(log2(FL+log(f32(Ti))),Sm,select(0.0,Ep,Sm));}

fn ZO(Wa:Wi,Fl:Dx,A:u32)-> Db{var Do=Fl.Do;var R:Np;var FI=UQ(Wa,A)+ Fl.Ep;var Vh:Vw;var IC=select(0u,4294967295u,Fl.Sm);var Pl=0u;var Fr=0u;var Ke=0u;var U=Vj(Wa.E,Wa.C);var Vc:Hn;var Fz=true;loop{if A==0u{atomicStore(&BB,0u);}if Af(Fz,A){if U.Ju&(U.Jc < U.Wb){Vh=RM(Wa,U.Jc,A);FI+=select(0.0,Vh.Ra,U.Jc >= IC);IC=max(IC,U.Jc+16u);}Ke=PM(VK(FI,A),Do);U=ZH(U,Ew(Vh.Vo,max(Fr,Ke)),A);Vc=Hn(A,0u,0u);}let Kf=max(Fr,Ke);Vc=BO(Wa,U,Vc,Kf);workgroupBarrier();let Ns=atomicLoad(&BB);for(var Ub=A;Ub < min(Ns,1024u);Ub+=256u){R=ZM(Wa,R,SH(Wa,QI[Ub]),Kf,A);}Pl=Ig(R.Ta,A);Fr=max(Fr,Pl);Fz=Ns <= 1024u;let FG=Fz&(U.Jc >= U.Wb);if Af(FG&((Fr >= Ke)|(Ke==1073741824u)),A){break;}if FG{Do+=XK;R=Np(Bb,0u,0u,0u);U=Vj(Wa.E,Wa.C);}}let WF=R.Ta==Pl;let LN=select(u32(!WF&(R.Sb >= Pl)),2u,R.Sl >= Pl);var Na=Hm(select(Bb,R.at,WF),LN,A);if Af(Na.z!=0u,A){Na=vec3(WN(Wa,R.at,Pl,Na.z==2u,A),0u);}return Na.xy;}

struct Th{Ka:vec4<u32>,Yb:vec4<u32>}

fn Qj(Kb:u32)-> u32{return(Kb+3u)/ 4u;}

fn Bo(Mb:u32,Kb:u32,D:u32)-> Th{let at=Mb+8u*D;let Ka=vec4(G[at],G[at+2u],G[at+4u],G[at+6u]);let Yb=vec4(G[at+1u],G[at+3u],G[at+5u],G[at+7u]);return Th(Ka,select(vec4(0u),Yb,Jf < vec4(Kb - 4u*D)));}

fn Tu(Mb:u32,D:u32)-> Db{return Db(G[Mb+2u*D],G[Mb+2u*D+1u]);}

fn MS(Qc:Th)-> vec4<u32>{return ~Qc.Ka >> vec4(12u);}

fn Kl(at:Db,C:Qa)-> bool{return !Wc(at,C.Ea)& !Wc(C.T,at)&(at.x!=C.Fk);}

const Os=32u/Yj;

var<workgroup> Iv:array<u32,1024u>;

var<workgroup> SA:atomic<u32>;

alias Yk=array<vec4<u32>,16u/4u>;

fn Fw(Xb:u32,Wb:u32,Gl:u32)-> vec4<u32>{let at=Xb+min(vec4(Gl)+ Jf,vec4(Wb - 1u))* 256u;return vec4(G[at.x],G[at.y],G[at.z],G[at.w]);}

fn Wm(Xb:u32,Wb:u32,Gl:u32,A:u32)-> Yk{let R=Xb+A;return Yk(Fw(R,Wb,Gl),Fw(R,Wb,Gl+4u),Fw(R,Wb,Gl+8u),Fw(R,Wb,Gl+12u));}

fn Ew(Ve:Yk,Qi:u32)-> u32{let Et=vec4(Qi);return Ih(Ve[0]>= Et,0u)| Ih(Ve[1]>= Et,4u)| Ih(Ve[2]>= Et,8u)| Ih(Ve[3]>= Et,12u);}

fn VD(Kc:Yk,Ea:Db,Gl:u32,A:u32)-> u32{var Ba=Ew(Kc,Cb(Ea));if Ea.x!=0u{let EK=(Ph(Ea)/ 32u+256u - A)/ 256u;Ba&=Ew(Kc,Cb(Ea)+ 1u)| Vd(EK - min(Gl,EK));}return Ba;}

struct Wg{Mb:u32,Kb:u32,FC:u32,Jc:u32,Wb:u32,Ju:bool,Ba:u32,Zh:u32}

fn Vj(E:Jb,C:Qa)-> Wg{return Wg(C.Mb,0u,C.Kb,0u,E.Wb*C.Dh,true,0u,0u);}

fn ZH(U:Wg,Ba:u32,A:u32)-> Wg{var Ac=select(U.Ba,Ba&Vd(U.Wb - U.Jc),U.Ju);if A==0u{atomicStore(&SA,0u);}workgroupBarrier();if Ac!=0u{var Ub=atomicAdd(&SA,countOneBits(Ac));while((Ac!=0u)&(Ub < 1024u)){Iv[Ub]=(U.Jc+firstTrailingBit(Ac))* 256u+A;Ac&=Ac - 1u;Ub++;}}workgroupBarrier();let Ns=atomicLoad(&SA);let Mf=Ns <= 1024u;let Zh=Qj(U.FC)+ min(Ns,1024u)* Os;return Wg(U.Mb,U.FC,0u,U.Jc+select(0u,16u,Mf),U.Wb,Mf,Ac,Zh);}

fn Ql(U:Wg,E:Jb,Ea:Db,A:u32)-> Wg{var Ba=0u;if U.Ju&(U.Jc < U.Wb){Ba=VD(Wm(E.Kc,E.Wb,U.Jc,A),Ea,U.Jc,A);}return ZH(U,Ba,A);}

fn AI(U:Wg,D:u32)-> u32{let Gd=D - Qj(U.Kb);return Iv[Gd/Os]* 32u+Gd%Os*Yj;}

fn Ml(U:Wg,A:u32)-> bool{return Af(U.Jc >= U.Wb,A);}

const Yj=32u/2u;

struct Xi{F:u32,We:u32,Gc:Zc,Ab:Zc}

fn BJ(E:Jb,F:u32)-> Xi{return Xi(F,Ms(E,F)& Vd(Yj),Jh(E,F),Jh(E,F+8u));}

struct Zj{Ma:u32,Ta:u32,Ve:u32}

fn Ii(Ma:u32)-> Zj{let Ef=min(OH(Zk(Ma,2147483648u)),Xk);let GG=Ma > 2147483648u;let Ve=select(2147483648u+min(Ef,Xk - 1u),Xk - Ef,GG);return Zj(Ma,select(0u,Ef,GG),Ve);}

fn Lv(Bc:Zj,Sa:vec4<u32>)-> vec4<bool>{return Sa - Bc.Ta <= vec4(Bc.Ve);}

fn UH(Bc:Zj,Sa:Zc,Fa:u32)-> u32{return Ih(Lv(Bc,Sa.Gc),Fa)| Ih(Lv(Bc,Sa.Ab),Fa+4u);}

fn Yv(group:Xi,Bc:Zj)-> u32{return(UH(Bc,group.Gc,0u)| UH(Bc,group.Ab,8u))& group.We;}

fn Nk(M:i32,Tn:u32)-> i32{let Sb=M >> 16u;return Sb*i32(Tn >> 16u)+((Sb*i32(Tn&65535u))>> 16u)+ i32(((u32(M)& 65535u)*(Tn >> 16u))>> 16u);}

fn Ev(Tn:P)-> P{let NF=Vm(Xf(Tn,Lg));let Cs=Xf(Bb,Gi(Tn,NF));let x=(Cs.y << 1u)& ~255u;var Nh=KL+Nk(JL,x);Nh=LL+Nk(Nh,x);Nh=ML+Nk(Nh,x);Nh=NL+Nk(Nh,x);Nh=OL+Nk(Nh,x);Nh=PL+Nk(Nh,x);Nh=QL+Nk(Nh,x);let Lh=Ue(MH(Cs,u32(Nh)).yz,62u - 58u);return P(Lh.x,Lh.y+(NF <<(58u - 32u)));}

fn Go(NT:u32,Ra:P)-> P{let Qe=Pe(NT);let Qg=MH(Ra,Qe.Vb);let Sb=P(Ue(Qg.xy,31u).x,Ue(Qg.yz,31u).x);let Fa=u32(-31 - Qe.Rb);let Hf=select(Ue(Sb,Fa&63u),Bb,Fa > 63u);let GP=((Qg.x&~2147483648u)!= 0u)| any(Gi(Hf,Fa&63u)!= Sb);return Oc(Hf,P(u32(GP),0u));}

fn Qy(Ca:Ge,B:Xw,C:Qa,Rh:Db,A:u32){let H=B.H;var Da=Xe(C.Pd.x,C.Pd.y&~16384u,C.mu,0u);if Hq(C.Pd){Da.M=Ph(Rh);Da.Cd|=256u;}if Y(H.Ja,128u|32768u){let Hb=Uf();let J=Gh(B.Q);if Y(H.Ja,32768u){let Gb=Nm(Eq(H.Ka - B.Jd*12u,B.Jd));let Tb=J.La.N+Gb - J.La.Bd;let Hg=HU(H,J.L,Tb,Gp(Da),A);Da.Cd|=select(DU(H),Hg,Hk(Da));storageBarrier();}if Y(H.Ja,128u)& !Hb&(A==0u){Da.mu=J.La.mu;Da=Wo(J,0u,Da);WI(B.Q,J,Da);VI(B.Q,J,Da);Wy(Ca.Pb,B.Zo,Da);G[B.Ao]= Gp(Da);}}if A==0u{Iw(H.Da,Da);}}

fn UM(Va:u32)-> u32{let Fa=Va%4u*8u;return(I[Va/4u - 1u]>> Fa)|((I[Va/4u]<< 1u)<<(31u - Fa));}

fn SN(L:Rd,Ne:u32,Ae:u32,K:u32)-> bool{return((I[L.Ri.O+Ne]^ Ae)>>(32u - 8u*min(K,4u)))== 0u;}

fn ZT(L:Rd,Te:u32,IA:vec2<u32>,Ne:u32,Nf:u32)-> bool{let K=min(IA.y - IA.x,Nf);var Cc=(K==Nf)| OF(Te,Ne - min(K,Ne));for(var Ob=0u;Cc&(Ob < K);Ob+=4u){Cc=SN(L,Ne - Ob,UM(IA.y - Ob),K - Ob);}return Cc;}



fn OR(L:Rd,Te:u32,F:u32,Jr:bool,A:u32)-> vec2<u32>{let Ri=L.Ri;let RG=L.OQ;let Ib=Kw(L,F);let Eh=max(Ib.y - Ib.x,1u)- 1u;var Ce=vec2(0u);for(var Gd=A;Gd < Ri.K+RG.K*Eh;Gd+=256u){var Ne=Gd;var Cq=0u;if Gd >= Ri.K{Ne=I[RG.O+(Gd - Ri.K)/ Eh];Cq=(Gd - Ri.K)% Eh+1u;}let Ch=AF(L,Ne);let Nf=TG(Ch);let N=select(0u,Nf,ZT(L,Te,vec2(Ib.x,Ib.y - Cq),Ne,Nf));let OS=(((Cq << 12u)| N)<< 6u)|(~Ch&Vd(6u));let Hf=vec2(0u,select(0u,OS,Jr&(N!=0u)));Ce=max(Ce,select(vec2(N,0u),Hf,Y(Ch,256u)));}return Ce;}

fn DQ(Te:u32,F:u32)-> bool{let at=Te+66u;let XP=any(vec2(G[at],G[at+1u])== vec2(F));let WP=any(vec4(G[at+2u],G[at+3u],G[at+4u],G[at+5u])== vec4(F));return XP|((G[Te+65u]!= 0u)& !WP);}

fn DU(H:Sd)-> u32{var Jl=0u;if Y(H.Ja,262144u){Jl=G[Xu(H)+ 64u];}return Jl << 14u;}

fn HU(H:Sd,L:Rd,Tb:u32,F:u32,A:u32)-> u32{let Pb=L.Fn;let Zb=L.PJ;let Te=Xu(H);let Jr=Tb >= L.GA;var Gu=false;if Y(H.Ja,33554432u){Gu=DQ(Te,F);}var Eg=0u;for(var D=A;D < L.LI.K;D+=256u){Eg=select(Eg,1u,I[L.LI.O+D]== F);}for(var D=A;Jr&(D < L.KI);D+=256u){Eg=select(Eg,2u,G[Te+73u+D]== F);}for(var D=A;D < Pb.K;D+=256u){Eg=select(Eg,3u,I[Pb.O+D]== F);}for(var Hd=A;Jr&!Gu&(Hd < Zb.K);Hd+=256u){Eg=select(Eg,3u,(Nz(Zb,Hd)== F)& !OF(Te+32u,Hd));}if Y(H.Ja,134217728u){Eg=select(Eg,3u,PF(H,1u,F));}var R=vec2(0u);if Y(H.Ja,262144u)& !Gu{R=OR(L,Te,F,Jr,A);}let Na=Hm(R,Eg,A);let Ce=Na.y >> 6u;let ZU=(Ce >> 12u)+(Ce&Vd(12u));let Bp=(ZU << 6u)|(~Na.y&Vd(6u));let KH=select(vec2(Na.z,select(Na.x,0u,Na.z==3u)),vec2(3u,Bp),Na.y!=0u);return(KH.x << 11u)|(KH.y << 14u)| select(0u,8192u,Gu);}

fn Xu(H:Sd)-> u32{return H.Pk+4u;}

fn OF(Te:u32,D:u32)-> bool{return Y(G[Te+D/32u],1u <<(D%32u));}

fn NK(H:Sd)-> u32{return G[Xu(H)+ 72u];}

fn PF(H:Sd,KV:u32,F:u32)-> bool{return Y(G[G[NK(H)+ KV]+ F/32u],1u <<(F%32u));}

fn Mj(D:u32)-> u32{return Yd[D];}

fn Jh(E:Jb,F:u32)-> Zc{let Me=(E.O+E.Ua - 1u)/ 2u;let at=min(vec4((E.O+F)/ 2u)+ Jf,vec4(Me));let Xb=vec4(Yd[at.x],Yd[at.y],Yd[at.z],Yd[at.w]);let Eb=vec4(Xb.yzw,Yd[min(at.w+1u,Me)]);let II=select(Xb,(Xb >> vec4(16u))|(Eb << vec4(16u)),E.O%2u==1u);return Zc(Es(II.xy),Es(II.zw));}

const Km=26u;

fn Gm(Sa:u32)-> u32{return LV(Sa);}

fn OH(Ef:u32)-> u32{const Tp=127u - 15u;let Xc=Tq(min(Ef,(Tp+31u)<< 23u));let Rn=min(Tp+1u - min(Xc.y,Tp+1u),31u);let IJ=(Xc.x << 3u)>> Rn;let GU=u32((IJ << Rn)!=(Xc.x << 3u));return((max(Xc.y,Tp+1u)-(Tp+1u))<< 26u)+(IJ|GU);}

fn LV(V:u32)-> u32{let Ef=(V >> 16u)& 32767u;let QU=max(bitcast<u32>(f32(i32(Ef))),24u << 23u)-(24u << 23u);let WR=(Ef << 13u)+ select(112u << 23u,224u << 23u,Ef >= 31744u);return select(WR,QU,Ef < 1024u)|(V&2147483648u);}

const MC=1.0/f32(1u << 13u);

fn So(Sa:vec4<u32>)-> vec4<f32>{return vec4(unpack2x16float(Sa.x).y,unpack2x16float(Sa.y).y,unpack2x16float(Sa.z).y,unpack2x16float(Sa.w).y);}

fn DB(E:Jb,F:u32)-> u32{return Mj(E.O+min(F,E.Ua - 1u));}

fn Jh(E:Jb,F:u32)-> Zc{let at=min(vec2((E.O+F)/ 4u)+ Jf.xy,vec2((E.O+E.Ua - 1u)/ 4u));return Zc(Dw[at.x],Dw[at.y]);}

fn Tr(E:Jb,F:u32)-> vec4<u32>{let at=min(vec4(E.O+F)+ Jf,vec4(E.O+E.Ua - 1u));return vec4(Mj(at.x),Mj(at.y),Mj(at.z),Mj(at.w));}

fn Jh(E:Jb,F:u32)-> Zc{return Zc(Tr(E,F),Tr(E,F+4u));}

var<workgroup> WA:array<u32,32u+256u>;

var<workgroup> QG:array<u32,32u>;

fn DC(Q:u32,N:u32,D:u32)-> u32{return Vi(Q,min(D,max(N,1u)- 1u));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];if id.x >= B.Di{return;}var Hb=false;if A==0u{Hb=Uf();}let N=I[B.Q+1u];let D=id.x*256u+A;let R=DC(B.Q,N,D);let Lf=DC(B.Q,N,D - 32u);let Me=DC(B.Q,N,N - 1u - A);WA[32u+A]= R;if A < 32u{WA[A]= Lf;QG[A]= Me;}Ip(A);workgroupBarrier();var Ld=0u;for(var Ab=0u;Ab < B.VO;Ab++){Ld+=u32((Ld==Ab)&(WA[32u - 1u+A - Ab]== QG[Ab]));}Ld=min(Ld,D);let RP=(Ld >= B.Qi)&(D < N);let Na=DA(select(0u,(Ld << 20u)| D,RP));if A==0u{G[B.Ak+id.x]= Na;LA(Hb);}}



struct Qf{Ca:Ge,Qb:array<CL>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let YB=Yd[B.Xq+3u];let Tb=Yd[B.Xq+1u]- YB;let R=Gh(B.Q);let Bd=R.La.Bd;let Hb=Uf()| Dz(Yd[1u],B.NO);let Mf=!Hb&(Bd+Tb <= R.La.CE);var Vt=Tb;let O=select(0u,R.Yt.Tb,R.Yt.Fs==B.Fs);for(var D=O+A;Mf&(D < Tb);D+=256u){let An=Yd[B.Xq+88u+(YB+D)/ 256u];let BC=An+(YB+D)% 256u;let UA=VA(B.Q,Bd+D);Vt=select(Vt,min(Vt,D),Di[UA]!= Wh[BC]);Di[UA]= Wh[BC];Di[UA+256u]= Wh[BC+256u];}let Tf=Bd+~Ig(~Vt,A);storageBarrier();if !Hb&(A==0u){LA(Hb);I[B.Q+0u]= select(5u,Yd[B.Xq+0u],Mf);if Mf{I[B.Q+1u]= Bd+Tb;I[B.Q+2u]= Yd[B.Xq+2u];I[B.Q+5u+2u]= min(R.Id.Tf,Tf);I[B.Q+17u+0u]= min(R.Nb.Sg,Tf);I[B.Q+20u]= min(R.XA,Tf);KU(B.Q+15u,Qs(B.Fs,Tb));}}}

struct CL{Q:u32,Xq:u32,NO:u32,Fs:u32}

fn KU(at:u32,M:Qs){I[at+0u]= M.Fs;I[at+1u]= M.Tb;}

var<workgroup> Vy:atomic<u32>;

var<workgroup> Tx:array<Db,256u>;

var<workgroup> Ux:atomic<u32>;

fn TU(E:Jb,C:Qa,Ia:Yf,B:Xw,A:u32){if A==0u{atomicStore(&Vy,0u);atomicStore(&Ux,0u);}Iq(A);let Bc=Ii(Cb(Ia.Ta));var U=Vj(E,C);loop{U=Ql(U,E,Ia.Ta,A);for(var D=A;D < U.Zh;D+=256u){let group=Mm(U,E,D);for(var Ba=Rm(group,Bc);Ba!=0u;Ba&=Ba - 1u){let at=Un(group,firstTrailingBit(Ba));if Wc(Ia.Sb,at){let Ub=atomicAdd(&Vy,1u);if Ub < B.k{Ap(B.Mb,Ub,at);}}else if !Wc(at,Ia.Ta){let Ub=atomicAdd(&Ux,1u);if Ub < 256u{Tx[Ub]= at;}atomicAdd(&Aj[RD(Ia,at)],1u);}}}if Ml(U,A){break;}}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}var C=Ow(H,A);let Ke=XO(E,C,B.k,A);var Ia=Zr(Ag(Ke.x),Zm(Db(4294967295u,Ke.y),C.T),Bb);var Fb=0u;var K=0u;loop{TU(E,C,Ia,B,A);Fb=atomicLoad(&Vy);K=atomicLoad(&Ux);let JG=Fb >= B.k;let IG=(Fb+K < B.k)& Wc(C.Ea,Ia.Ta);if Af(!JG&!IG&(K <= 256u),A){break;}Ia.Pj=P(min(B.k - Fb,K),0u);let QR=NH(Ia,EN(A),A);if JG{Ia=Zr(Oc(Ia.Sb,Lg),C.T,Bb);}else if IG{Ia=Zr(C.Ea,Xf(Ia.Ta,Lg),Bb);}else{Ia=QR;C.Ea=Ia.Ta;}storageBarrier();}let Cn=firstLeadingBit(max(K,2u)- 1u)+ 1u;let Ub=A&Vd(Cn);let R=Tx[Ub];var HD=0u;for(var Md=A >> Cn;Md < K;Md+=256u >> Cn){HD+=u32(Wc(R,Tx[Md]));}Iq(A);atomicAdd(&Aj[Ub],HD);workgroupBarrier();let Oe=Fb+atomicLoad(&Aj[A]);if(A < K)&(Oe < B.k){Ap(B.Mb,Oe,R);}let Me=select(Bb,R,(A < K)&(Oe==B.k - 1u));C.Ea=Ff(Ia.Ta,Hm(Me,0u,A).xy);To(H,Fu(C,B.Mb,min(Fb+K,B.k)),A);}



struct Yf{Ta:vec2<u32>,Sb:vec2<u32>,Pj:vec2<u32>,Fa:u32,Pb:u32}

struct If{K:u32,Tc:vec2<u32>}

var<workgroup> JI:array<array<P,4>,256u/4u>;

struct Sp{Fb:P,Pf:P}

fn Mu(Pa:Sp,Fa:u32,A:u32)-> Sp{let Hd=(A >> Fa)% 4u;let group=((A >>(Fa+2u))<< Fa)|(A&Vd(Fa));workgroupBarrier();JI[group][Hd]= Pa.Pf;workgroupBarrier();let Zb=JI[group];let Gc=Oc(Zb[0],Zb[1]);let IS=select(Bb,select(Zb[0],Zb[2],Hd > 1u),Hd%2u==1u);let Fb=Oc(select(Bb,Gc,Hd > 1u),IS);return Sp(Oc(Pa.Fb,Fb),Oc(Gc,Oc(Zb[2],Zb[3])));}

fn AB(M:P,A:u32)-> Sp{let XR=Mu(Mu(Sp(Bb,M),0u,A),2u,A);return Mu(Mu(XR,4u,A),6u,A);}

fn Fu(C:Qa,Mb:u32,Kb:u32)-> Qa{var Ho=C;Ho.Mb=Mb;Ho.Kb=Kb;Ho.Dh=0u;return Ho;}

struct Wk{Tk:f32,TD:f32}

const Yw=f32(1u << 30u);

const Uw=1.0/16.0;

fn Uz(Ma:u32)-> f32{return clamp(bitcast<f32>(Dr(max(Ma,8388609u))),-Yw,Yw);}

fn KD(Tk:u32,Dt:u32,Rx:f32)-> Wk{return Wk(Uz(Tk),Rx/max(Uz(Tk)- Uz(Dt),1.0/Yw));}

fn Pu(Pc:Wk,Rx:f32)-> u32{return max(Kj(bitcast<u32>(Pc.Tk - Rx/Pc.TD)),8388609u);}

fn It(Pc:Wk,BR:f32,Ha:bool){if Ha{atomicAdd(&Aj[min(u32((Pc.Tk - BR)* Pc.TD),256u - 1u)],1u);}}

fn Mq(Pc:Wk,Fo:vec4<f32>,Ha:vec4<bool>){It(Pc,Fo.x,Ha.x);It(Pc,Fo.y,Ha.y);It(Pc,Fo.z,Ha.z);It(Pc,Fo.w,Ha.w);}

fn On(Pc:Wk,Yb:vec4<u32>,Ha:vec4<bool>){Mq(Pc,MG(Yb),Ha);}

fn SD(k:u32,A:u32)-> u32{workgroupBarrier();let Fb=AB(P(atomicLoad(&Aj[A]),0u),A);return select(Ig(select(0u,A,Fb.Fb.x < k),A),256u,Fb.Pf.x < k);}

fn DN(Pc:Wk,Kc:Yk,Wb:u32,Qi:u32){let Ba=Ew(Kc,Qi)& Vd(Wb);On(Pc,Kc[0],Ee(Ba,0u));On(Pc,Kc[1],Ee(Ba,4u));On(Pc,Kc[2],Ee(Ba,8u));On(Pc,Kc[3],Ee(Ba,12u));}

fn LO(E:Jb,C:Qa,k:u32,A:u32)-> u32{var Kc=Wm(E.Kc,E.Wb,0u,A);let R=TB(Kc);let Qi=min(~Ig(select(0u,~R,R!=0u),A),Cb(C.T));let Pc=KD(Cb(C.T),Qi,f32(256u/2u));let Dt=Pu(Pc,f32(256u));Iq(A);for(var Jc=0u;Jc < C.Dh*E.Wb;Jc+=16u){if Jc!=0u{Kc=Wm(E.Kc,E.Wb,Jc,A);}DN(Pc,Kc,E.Wb - Jc,Dt);}for(var D=A;D < Qj(C.Kb);D+=256u){let Yb=Bo(C.Mb,C.Kb,D).Yb;On(Pc,Yb,Yb >= vec4(Dt));}return Pu(Pc,f32(SD(k,A))+ 1.0+Uw);}

fn AN(Pc:Wk,group:Xi,Ba:u32){if group.F==4294967295u{On(Pc,group.Gc.Gc,Ee(Ba,0u));}else{Mq(Pc,So(group.Gc.Gc),Ee(Ba,0u));Mq(Pc,So(group.Gc.Ab),Ee(Ba,4u));Mq(Pc,So(group.Ab.Gc),Ee(Ba,8u));Mq(Pc,So(group.Ab.Ab),Ee(Ba,12u));}}

fn XO(E:Jb,C:Qa,k:u32,A:u32)-> vec2<u32>{let Ea=LO(E,C,k,A);let Pc=KD(Cb(C.T),Ea,f32(256u));let Bc=Ii(Ea);Iq(A);var U=Vj(E,C);loop{U=Ql(U,E,Ag(Ea),A);for(var D=A;D < U.Zh;D+=256u){let group=Mm(U,E,D);AN(Pc,group,Rm(group,Bc));}if Ml(U,A){break;}}let Td=SD(k,A);let Ta=select(Pu(Pc,f32(Td)+ 1.0+Uw),8388609u,Td==256u);return min(vec2(Ta,max(Ta,Pu(Pc,f32(Td)- Uw))),vec2(Cb(C.T)));}

fn TB(Ve:Yk)-> u32{return Ir(max(max(Ve[0],Ve[1]),max(Ve[2],Ve[3])));}

fn Mm(U:Wg,E:Jb,D:u32)-> Xi{var group:Xi;if D < Qj(U.Kb){group=RQ(U.Mb,U.Kb,D);}else{group=BJ(E,AI(U,D));}return group;}

const KC=countTrailingZeros(256u);

var<workgroup> Aj:array<atomic<u32>,256u>;

var<workgroup> El:array<atomic<u32>,4>;

fn Zr(Ta:P,Sb:P,Pj:P)-> Yf{let Fa=max(64u - Vm(Xf(Sb,Ta)),KC)- KC;return Yf(Ta,Sb,Pj,Fa,4294967295u);}

fn RD(Ia:Yf,Hh:P)-> u32{return Ue(Xf(Ia.Sb,Hh),Ia.Fa).x;}

fn NH(Ia:Yf,Td:If,A:u32)-> Yf{let Pa=AB(Td.Tc,A);if Wc(Pa.Fb,Ia.Pj)& !Wc(Oc(Pa.Fb,Td.Tc),Ia.Pj){atomicStore(&El[0],Pa.Fb.x);atomicStore(&El[1],Pa.Fb.y);atomicStore(&El[2],A);atomicStore(&El[3],Td.K);}workgroupBarrier();var Eb=Ia;Eb.Pb=0u;if !Wc(Pa.Pf,Ia.Pj){let Sb=Xf(Ia.Sb,Gi(P(atomicLoad(&El[2]),0u),Ia.Fa));let Pw=Zm(Xf(Sb,Ia.Ta),Xf(Gi(Lg,Ia.Fa),Lg));let Fb=P(atomicLoad(&El[0]),atomicLoad(&El[1]));Eb=Zr(Xf(Sb,Pw),Sb,Xf(Ia.Pj,Fb));Eb.Pb=atomicLoad(&El[3]);}return Eb;}

fn Iq(A:u32){atomicStore(&Aj[A],0u);workgroupBarrier();}

fn EN(A:u32)-> If{let K=atomicLoad(&Aj[A]);return If(K,P(K,0u));}

fn Ap(Mb:u32,D:u32,at:Db){G[Mb+2u*D]= at.x;G[Mb+2u*D+1u]= at.y;}

fn RQ(Mb:u32,Kb:u32,D:u32)-> Xi{let Qc=Bo(Mb,Kb,D);return Xi(4294967295u,0u,Zc(Qc.Yb,Qc.Ka),Zc());}

fn Rm(group:Xi,Bc:Zj)-> u32{var Ba:u32;if group.F==4294967295u{Ba=Ih(group.Gc.Gc >= vec4(Bc.Ma),0u);}else{Ba=Yv(group,Bc);}return Ba;}

fn Un(group:Xi,Le:u32)-> Db{var at:Db;if group.F==4294967295u{at=Db(Ej(group.Gc.Ab,Le),Ej(group.Gc.Gc,Le));}else{let Gc=select(group.Gc.Gc,group.Ab.Gc,Y(Le,8u));let Ab=select(group.Gc.Ab,group.Ab.Ab,Y(Le,8u));at=Rc(Kj(Gm(Ej(select(Gc,Ab,Y(Le,4u)),Le))),group.F+Le);}return at;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let C=Ow(B.H,A);Qy(Z.Ca,B,C,C.T,A);}

var<workgroup> Co:atomic<u32>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}let C=Su(H.Cz);if A==0u{atomicStore(&Co,0u);}let Bc=Ii(Cb(C.Ea));var U=Vj(E,C);loop{U=Ql(U,E,C.Ea,A);for(var D=A;D < U.Zh;D+=256u){let group=Mm(U,E,D);for(var Ba=Rm(group,Bc);Ba!=0u;Ba&=Ba - 1u){let at=Un(group,firstTrailingBit(Ba));if Kl(at,C){Ap(B.Mb,min(atomicAdd(&Co,1u),B.k - 1u),at);}}}if Ml(U,A){break;}}To(H,Fu(C,B.Mb,min(atomicLoad(&Co),B.k)),A);}

struct Qf{Ca:Ge,Qb:array<TL>}

fn CM(X:Mc,Qc:Th,Ha:vec4<bool>)-> Mc{var Qt=X;for(var Ba=Ih(Ha,0u);Ba!=0u;Ba&=Ba - 1u){let at=NQ(Qc,firstTrailingBit(Ba));Qt=Mc(0u,Ff(Qt.Pa,at),Ff(Qt.Xd,~at));}return Qt;}

fn DM(Lf:Mc,Em:Xp,Bv:u32,Yb:vec4<u32>,Ha:vec4<bool>)-> Mc{var X=Lf;for(var Ba=Ih(Ha,0u);Ba!=0u;Ba&=Ba - 1u){let Vf=AU(Em,Ej(Yb,firstTrailingBit(Ba)));X.Pa=Oc(X.Pa,select(BU(Vf,Bv),P(Vf,0u),Bv==4294967295u));X.K++;}return X;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}let Ic=B.Ic;var C=Mr(H,A);let Lb=C.Lb;let W=Yl(C);var Em:Xp;if Ic==1u{C=Fj(C,Ag(W.Od));}else if Ic!=2u{C.Ea=Ff(C.Ea,Ag(min(Lb.Xm,Cb(C.T)+ 1u)));Em=LJ(Cb(C.T),Lb.Xm);}var X:Mc;let O=id.x*256u+A;let Hi=Z.Ca.Xc*256u;let FQ=(Ic==1u)|(Ic==2u);let LP=!Y(C.Pd.y,512u);if FQ&LP&!Y(H.Ja,1024u)&(C.Dh!=0u){X=IV(E,W,O,Hi,Ic==2u);C.Dh=0u;}let Sz=Qj(C.Kb);for(var D=O;D < Sz+C.Dh*Qj(E.Ua);D+=Hi){let F=4u*(D - Sz);var Qc:Th;if D < Sz{Qc=Bo(C.Mb,C.Kb,D);}else if G[E.Kc+F/32u]>= Cb(C.Ea){Qc=ET(E,F);}else{continue;}let Se=MM(Qc,C);if !any(Se){continue;}if(Ic==4u)|(Ic==5u){X=DM(X,Em,select(4294967295u,Lb.Bf,Ic==5u),Qc.Yb,Se);continue;}let Ga=JN(W,Qc.Yb);if Ic==3u{let Ll=SO(Ga,Lb.Bf)<= vec4(Lb.Pv);X=CM(X,Qc,Se&Ll&(Qc.Ka!=vec4(Lb.Fk)));}else{X=FD(X,select(vec4(1073741824u),Ga,Se),Ic==2u);X.K+=Jw(vec4<u32>(Se));}}X=KG(Ic,X,A);if A==0u{OU(H.X+id.x*5u,X);}}















struct Vg{D:u32,M:u32,NB:u32,VU:u32,Zx:u32}

struct TL{H:Sd,Ic:u32,Fc:Vg}

struct Mc{K:u32,Pa:vec2<u32>,Xd:vec2<u32>}



fn OU(at:u32,M:Mc){G[at+0u]= M.K;G[at+1u]= M.Pa.x;G[at+2u]= M.Pa.y;G[at+3u]= M.Xd.x;G[at+4u]= M.Xd.y;}

fn Tr(E:Jb,F:u32)-> vec4<u32>{let at=min(vec3((E.O+F)/ 2u)+ Jf.xyz,vec3((E.O+E.Ua - 1u)/ 2u));let Xb=vec3(Mj(at.x),Mj(at.y),Mj(at.z));return Es(select(Xb.xy,(Xb.xy >> vec2(16u))|(Xb.yz << vec2(16u)),E.O%2u==1u));}

fn FA(Yc:vec4<u32>)-> u32{return min(min(Yc.x,Yc.y),min(Yc.z,Yc.w));}

fn Jw(Yc:vec4<u32>)-> u32{return Yc.x+Yc.y+Yc.z+Yc.w;}

fn SO(Yc:vec4<u32>,Bf:u32)-> vec4<u32>{return max(Yc,vec4(Bf))- min(Yc,vec4(Bf));}

fn Yl(C:Qa)-> He{return CJ(Cb(C.T),C.Oa);}

fn CJ(T:u32,Oa:Aa)-> He{return LB(T,Oa,Er(T,PH(Oa)));}

fn JN(W:He,Yb:vec4<u32>)-> vec4<u32>{return vec4(Xh(W,Yb.x),Xh(W,Yb.y),Xh(W,Yb.z),Xh(W,Yb.w));}

fn Kr(Ra:P,Ga:u32)-> P{var Xd=Ue(Mk(Ra.x,Ga),24u);if Ra.y!=0u{Xd=Oc(Xd,Gi(Mk(Ra.y,Ga),32u - 24u));}return Xd;}

struct Xp{T:u32,Fa:i32}

fn LJ(T:u32,Kk:u32)-> Xp{let Ve=Kh(Pe(T),Pe(Kk));return Xp(T,select(-1 - Ve.Rb,0,Ve.Vb==0u));}

fn AU(Em:Xp,Ma:u32)-> u32{return Aw(Em.T,Em.Fa)- Aw(Ma,Em.Fa);}

fn BU(Vf:u32,Bv:u32)-> P{let NE=Zk(Vf,Bv);return Ue(Mk(NE,NE),19u);}

fn JT(Sa:vec4<u32>,Fa:i32)-> vec4<u32>{const YK=Xk >>(Km+1u);let Lk=Sa&vec4(~2147483648u);let YE=max(Lk >> vec4(Km),vec4(1u))- 1u;let TT=Lk -(YE << vec4(Km));let Ac=vec4<i32>(YE)+(Fa+1 - i32(YK+Km));let Qk=(TT << vec4<u32>(clamp(Ac,vec4(0),vec4(31))))>> vec4<u32>(clamp(-Ac,vec4(0),vec4(31)));return select(Qk,0u - Qk,Sa >= vec4(2147483648u));}

fn Dv(W:He,Qk:u32,Ll:bool)-> u32{return select(1073741824u,u32(Nk(i32(min(W.GF - Qk,~2147483648u)),W.Oa.Vb)),Ll);}

fn IV(E:Jb,W:He,O:u32,Hi:u32,Rw:bool)-> Mc{let Od=Ii(W.Od);var X:Mc;for(var F=4u*O;F < E.Ua;F+=4u*Hi){var Sa=Tr(E,F);if(E.JK==0u)|(F+4u > E.Ua){Sa=select(vec4(Li),Sa,Ee(Ms(E,F),0u));}let Ll=Lv(Od,Sa);let Qk=JT(Sa,W.Fa);let Ga=vec4(Dv(W,Qk.x,Ll.x),Dv(W,Qk.y,Ll.y),Dv(W,Qk.z,Ll.z),Dv(W,Qk.w,Ll.w));X=FD(X,Ga,Rw);if Rw{X.K+=Jw(vec4<u32>(Sa!=vec4(Li)));}}return X;}

fn FD(Lf:Mc,Ga:vec4<u32>,Rw:bool)-> Mc{var X=Lf;let Qh=array(Xj(Ga.x),Xj(Ga.y),Xj(Ga.z),Xj(Ga.w));X.Pa=Oc(Oc(X.Pa,Oc(Qh[0],Qh[1])),Oc(Qh[2],Qh[3]));if Rw{let Gc=Oc(Kr(Qh[0],Ga.x),Kr(Qh[1],Ga.y));let Ab=Oc(Kr(Qh[2],Ga.z),Kr(Qh[3],Ga.w));X.Xd=Oc(Oc(X.Xd,Gc),Ab);}return X;}

fn ET(E:Jb,F:u32)-> Th{let Jz=Ee(Ms(E,F),0u);let Sa=Tr(E,F);let Yb=vec4(Kj(Gm(Sa.x)),Kj(Gm(Sa.y)),Kj(Gm(Sa.z)),Kj(Gm(Sa.w)));let Ka=vec4(Rc(0u,F).x)-(Jf << vec4(12u));return Th(Ka,select(vec4(0u),Yb,Jz));}

fn NQ(Qc:Th,Le:u32)-> Db{return Db(Ej(Qc.Ka,Le),Ej(Qc.Yb,Le));}

fn Tv(Qc:Th,Ea:Db)-> vec4<bool>{return Qc.Yb >= select(vec4(Ea.y),vec4(Ea.y+1u),Qc.Ka < vec4(Ea.x));}

fn NI(Qc:Th,at:Db)-> vec4<bool>{return Qc.Yb >= select(vec4(at.y),vec4(at.y+1u),Qc.Ka <= vec4(at.x));}

fn MM(Qc:Th,C:Qa)-> vec4<bool>{let Nx=Qc.Yb - Cb(C.Ea);let Ve=Cb(C.T)- Cb(C.Ea);var Se=Nx < vec4(Ve);if(FA(min(Nx,Nx^vec4(Ve)))== 0u)|(C.Fk!=4294967295u)| Wc(C.T,C.Ea){Se=Tv(Qc,C.Ea)& !NI(Qc,C.T)&(Qc.Ka!=vec4(C.Fk));}return Se;}

fn KG(Ic:u32,R:Mc,A:u32)-> Mc{var X:Mc;if Ic==3u{X.Pa=Hm(R.Pa,0u,A).xy;X.Xd=Hm(R.Xd,0u,A).xy;}else if Ic!=0u{X.Pa=Im(R.Pa,A);if Ic!=1u{X.Xd=Im(R.Xd,A);X.K=Im(P(R.K,0u),A).x;}}return X;}

struct Qf{Ca:Ge,Qb:array<Ix>}

alias Kg=vec3<u32>;

var<workgroup> Lq:array<Kg,256u>;

var<workgroup> Dy:atomic<u32>;

var<workgroup> Sv:array<Kg,256u>;

fn Kz(a:Kg,b:Kg)-> bool{return(a.z < b.z)|((a.z==b.z)& Wc(a.xy,b.xy));}

fn OD(a:Kg,b:Kg)-> Kg{return select(a,b,Kz(a,b));}

fn Ay(E:Jb,C:Qa,Dc:Qd,Kf:Kg,A:u32)-> Kg{let W=Yl(C);let Bc=Ii(Cb(C.Ea));var Zi:Kg;var Re=vec2(4294967295u,0u);var U=Vj(E,C);loop{U=Ql(U,E,C.Ea,A);for(var D=A;D < U.Zh;D+=256u){let group=Mm(U,E,D);for(var Ba=Rm(group,Bc);Ba!=0u;Ba&=Ba - 1u){let at=Un(group,firstTrailingBit(Ba));let Ec=Ph(at)/ 32u;if Ec!=Re.x{Re=vec2(Ec,KA(Lo(Dc,0u+Ec).y));}let Ed=Xh(W,Cb(at));if Kl(at,C)&(Uo(Ed,Re.y)>= max(Kf.z,Zi.z)){let Cy=Kg(at,Uo(Ed,GK(Dc,Ph(at))));if !Kz(Cy,Kf){let Ub=atomicAdd(&Dy,1u);if Ub < 256u{Lq[Ub]= Cy;}else{Zi=OD(Zi,Cy);}}}}}if Ml(U,A){break;}}return Zi;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}let C=Su(H.Cz);var Kf:Kg;loop{Lq[A]= Kg();Sv[A]= Kg();if A==0u{atomicStore(&Dy,0u);}let Zi=Ay(E,C,Hv(H),Kf,A);let R=OD(Lq[A],Zi);let K=atomicLoad(&Dy);Lq[A]= R;workgroupBarrier();var Oe=0u;for(var Md=0u;Md < min(K,256u);Md++){Oe+=u32(Kz(R,Lq[Md]));}if A < K{Sv[Oe]= R;}workgroupBarrier();Kf=Sv[B.Tk - 1u];if Af(K <= 256u,A){break;}}if A < B.Tk{let at=Sv[A].xy;G[B.Mb+A]= select(4294967295u,Ph(at),Cb(at)!= 0u);}}

struct Ix{H:Sd,Ik:u32,Mb:u32,Tk:u32,IF:u32,F:u32}

fn NR(B:Gn,J:Hc,Fa:u32,Fm:u32)-> u32{let N=J.La.N;let Id=J.Id;let Ze=N - Id.C;let Wx=select(0u,Fm - min(Fm,Id.Xl),Fa < Id.C);let GQ=(Fa < Id.C)&(Id.Xl==0u);let Oj=min(min(N - Fa,J.L.Yz),select(4294967295u,Ze+Wx,GQ));var Ld=select(1u,max(Wx,1u),Ze==0u);var Kd=true;while(Kd){Ld+=select(0u,Wx,Ld==Ze);Kd=Ld < Oj;if Kd{let K=min(select(Oj,min(Ze,Oj),Ld < Ze)- Ld,4u);let Mg=N - 1u - Ld - min(Jf,vec4(K - 1u));let Pn=Ih(WB(B.Q,Mg)!= WB(B.Q,Mg - Fa),0u);Ld+=min(firstTrailingBit(Pn),K);Kd=Pn==0u;}}return min(Ld,Oj);}

fn Fp(B:Gn,N:u32,Ab:u32)-> u32{return Vi(B.Q,N - min(Ab,N));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let J=Gh(B.Q);let N=J.La.N;let Tj=vec4(id.x*1024u+4u*A+1u)+ Jf;let SK=min(J.L.BA,N+B.Jk);if Uf()|(Tj.x > SK){return;}let at=B.Ya.Cc+Tj - 1u;let Fm=vec4(atomicLoad(&Ha[at.x]),atomicLoad(&Ha[at.y]),atomicLoad(&Ha[at.z]),atomicLoad(&Ha[at.w]));let Fb=vec4(Fp(B,N,Tj.x+1u),Fp(B,N,Tj.y+1u),Fp(B,N,Tj.z+1u),Fp(B,N,Tj.w+1u));let Yt=vec4(Fp(B,N,Tj.x),Fb.xyz);let QE=(Fb==vec4(Fp(B,N,1u)))&(Tj < vec4(N));let HR=(J.L.JA==1u)|(J.L.Ot==0u);let Au=(QE|(Fm!=vec4(0u))| vec4(HR))&(Tj <= vec4(SK));var AA=vec2(4294967295u,0u);for(var Qu=Ih(Au,0u);Qu!=0u;Qu&=Qu - 1u){let Le=firstTrailingBit(Qu);let Fa=Tj.x+Le;var Ld=0u;if Y(Ih(QE,0u),1u << Le){Ld=NR(B,J,Fa,Ej(Fm,Le));}atomicStore(&Ha[at.x+Le],Ld);let Cg=vec2(Ej(Yt,Le),YI(J.L,N,Fa,Ld));if(B.Yh==0u)&(Fa <= N)&(Cg.y > select(0u,AA.y,Cg.x==AA.x)){Zz(B,Z.Ca.Ua,0u,Cg.x,Cg.y);AA=Cg;}}}



fn Wz(W:He,Ma:u32,Pf:Aa)-> u32{return Dr(select(Vz(W,Ma,Pf),0u,Ma==0u));}

fn EJ(B:Ix,E:Jb)-> Db{let F=select(B.F,G[B.H.Ka+3u],Y(B.H.Ja,8u));return Rc(Oo(E,F),F);}

fn WG(B:Ix,at:Db,Ga:u32){if Y(B.H.Ja,16384u){G[B.Mb+Ph(at)]= Ga;}else{MU(B.Mb+atomicAdd(&Co,1u)* 3u,WC(at,Ga));}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}var C=Mr(H,A);let W=Yl(C);let X=IH(Z.Ca,H,select(1u,2u,Y(H.Ja,67108864u)),A);let Pf=Eo(X.Pa);if Y(H.Ja,67108864u)&(A==0u){G[B.Ik+4u]= Dr(Bn(Rg(Hy(X.Pa,X.Xd),Ax)));}if A==0u{atomicStore(&Co,0u);}var Hj=C.Rh;var Pq=Y(H.Ja,8388608u);if Pq{Hj=EJ(B,E);}else if !Y(H.Ja,1u){let Da=ZG(H.Da);Pq=Hk(Da);if Y(H.Ja,4096u){Hj=Rc(Oo(E,Gp(Da)),Gp(Da));}}if !Pq{C=Fu(C,C.Mb,0u);}var Kb=C;if B.IF!=4294967295u{Kb=Su(B.IF);}var Gr=select(Kb.Ea,Oc(C.T,Lg),(B.Tk==0u)| !Pq);workgroupBarrier();if Kb.Dh==0u{for(var D=A;D < Kb.Kb;D+=256u){let at=Tu(Kb.Mb,D);if Kl(at,C)& !Wc(at,Gr){WG(B,at,Wz(W,Cb(at),Pf));}}Gr=Oc(C.T,Lg);}let PG=select(Gr,Ff(Hj,C.Ea),Pq&Y(H.Ja,8192u));let Me=Zm(Gr,PG);let Bc=Ii(Cb(Me));var Oe=0u;var U=Vj(E,C);loop{U=Ql(U,E,Me,A);for(var D=A;D < U.Zh;D+=256u){let group=Mm(U,E,D);for(var Ba=Rm(group,Bc);Ba!=0u;Ba&=Ba - 1u){let at=Un(group,firstTrailingBit(Ba));let Se=Kl(at,C);Oe+=u32(Se&!Wc(at,PG));if Se&!Wc(at,Gr){WG(B,at,Wz(W,Cb(at),Pf));}}}if Ml(U,A){break;}}Oe=Im(P(Oe,0u),A).x;if A < 2u{let MB=EJ(B,E);let Ga=Wz(W,Cb(select(Hj,MB,A==1u)),Pf);G[B.Ik+select(0u,2u,A==1u)]= Ga;if A==0u{G[B.Ik+1u]= Oe+u32(Cb(Hj)== 0u);G[B.Ik+3u]= u32(all(MB==C.T));G[B.Ik+5u]= atomicLoad(&Co);if Y(H.Ja,1u){Iw(H.Da,Xe(0u,C.Pd.y&~255u,0u,0u));}}}}

















fn AR(at:u32)-> Mc{return Mc(G[at+0u],vec2<u32>(G[at+1u],G[at+2u]),vec2<u32>(G[at+3u],G[at+4u]));}













struct WC{Rc:vec2<u32>,Vz:u32}



fn MU(at:u32,M:WC){G[at+0u]= M.Rc.x;G[at+1u]= M.Rc.y;G[at+2u]= M.Vz;}

fn WJ(W:He,Ma:u32,Pf:Aa)-> Aa{return Wl(Rg(Kh(Pe(W.T),Pe(Ma)),W.Oa),Pf);}

fn Vz(W:He,Ma:u32,Pf:Aa)-> u32{return Bn(Rg(GB(WJ(W,Ma,Pf)),Ax));}

const Ax=Aa(2977044472u,-32,0u);

fn Bn(a:Aa)-> u32{return TI(a,false);}

fn Mt(Dk:vec2<u32>,Oq:u32)-> vec2<u32>{let OG=Oq - Dk.y;let Mf=Dk.y >= OG;return vec2(Dk.x*2u+u32(Mf),select(Dk.y*2u,Dk.y - OG,Mf));}

fn Lt(Dk:vec2<u32>,d:u32)-> vec2<u32>{return Mt(Mt(Mt(Mt(Dk,d),d),d),d);}

fn PE(Dk:vec2<u32>,d:u32)-> vec2<u32>{return Lt(Lt(Lt(Lt(Dk,d),d),d),d);}

fn KN(WS:u32,d:u32)-> vec2<u32>{return PE(PE(vec2(0u,WS),d),d);}

fn Qo(a:Aa,b:Aa)-> Aa{let Hf=u32(a.Vb >= b.Vb);let Va=KN(a.Vb - Hf*b.Vb,b.Vb);let CB=P((Va.x << 1u)| u32(Va.y!=0u),(Hf << 1u)|(Va.x >> 31u));return Ok(Gg(CB,a.Rb - b.Rb - 33),a.Wd!=b.Wd);}

fn IH(Ca:Ge,H:Sd,Ic:u32,A:u32)-> Mc{var R:Mc;if A < Ca.Xc{R=AR(H.X+A*5u);}return KG(Ic,R,A);}

fn HH(Ra:P,Xd:P)-> Aa{return Qo(Gg(Xd,0),Gg(Ra,0));}

fn Eo(Ra:P)-> Aa{return Vr(Gg(Ra,-i32(43u)));}

fn Hy(Ra:P,Xd:P)-> Aa{return Wl(Eo(Ra),HH(Ra,Xd));}

fn Vr(M:Aa)-> Aa{let Re=M.Rb+32;let Hf=Ok(Po(u32(abs(Re))),Re < 0);return Kh(Hf,Gg(Ev(P(0u,M.Vb)),-i32(58u)));}

struct Qf{Ca:Ge,Qb:array<WL>}

@group(1)@binding(0)var<storage,read_write> YH:array<u32>;

@group(1)@binding(1)var<storage,read_write> RR:array<u32>;

@group(1)@binding(2)var<storage,read_write> IE:u32;

@compute @workgroup_size(256u)fn main(@builtin(global_invocation_id)id:vec3<u32>){let B=Z.Qb[0];let Lf=IE;if(Lf!=0u)&(Lf!=Zl){return;}for(var V=id.x;V < B.K;V+=B.WU){RR[V]= YH[V];}if id.x==1u{IE=Zl;if B.CQ!=0u{YH[1u]= Zl;}}}

struct WL{K:u32,WU:u32,CQ:u32}

struct Qf{Ca:Ge,Qb:array<XL>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];if A < 5u{Wh[B.O+A]= I[B.Q+A];}let Xb=min((I[B.Q+1u]+ 256u - 1u)/ 256u,B.Di)* 512u;for(var V=A;V < Xb;V+=256u){let An=I[B.Q+88u+V/512u];Wh[B.O+5u+V]= Di[An+V%512u];}}



struct XL{Q:u32,O:u32,Di:u32}



struct Qf{Ca:Ge,Qb:array<Uh>}

const Lp=32u/8u;

var<workgroup> GC:array<u32,256u>;

var<workgroup> VH:array<array<u32,Lp>,256u>;

fn CA(Yc:vec4<i32>)-> i32{return max(max(Yc.x,Yc.y),max(Yc.z,Yc.w));}

fn Bw(Sa:Zc)-> i32{return CA(max(vec4<i32>(Sa.Gc),vec4<i32>(Sa.Ab)));}

fn HJ(a:Zc,b:Zc,c:Zc,d:Zc)-> vec4<i32>{return vec4(Bw(a),Bw(b),Bw(c),Bw(d));}

fn Nw(Sa:Zc)-> u32{return FA(min(Sa.Gc,Sa.Ab));}

fn KK(a:Zc,b:Zc)-> u32{return Ir(max(max(a.Gc,a.Ab),max(b.Gc,b.Ab)));}

fn Vn(GJ:i32,DV:u32)-> u32{return select(DV,u32(GJ),GJ >= 0);}

fn Lr(Si:u32)-> u32{return GC[Si/Lp]>>(Si%Lp*8u);}

fn As(Si:u32,Sa:u32){VH[Si/Lp][Si%Lp]= Sa;}

fn KT(E:Jb,O:u32,A:u32)-> u32{var Yg=0u;for(var Si=A;Si < 8192u/8u;Si+=256u){var Ai=Li;for(var Cv=0u;Cv < 8u;Cv++){let F=O+Si*8u+Cv;let Sa=DB(E,F);if((Sa&~2147483648u)<= Xk)& Y(Lr(Si),1u << Cv){Ai=Vn(max(i32(Ai),i32(Sa)),min(Ai,Sa));}Yg=max(Yg,select(0u,~F,IP(Sa)&(F < E.Ua)));}As(Si,Ai);}return Yg;}

fn PK(B:Uh,E:Jb,Ec:u32)-> u32{let Sw=min(Ec,(E.Ua - 1u)/ 32u);var V=Tt(E,Ec*32u);if B.H.We!=4294967295u{V&=Dq(B,Sw);if B.Ya.Ga!=4294967295u{V&=~atomicLoad(&Ha[B.Ya.Ga+Sw]);}G[B.H.We+Ec]= V;}return V;}

fn FO(E:Jb,O:u32,Na:Db,A:u32)-> Db{var GE=0u;if A < 32u{let F=Ph(Na)+ A;let Jz=Y(GC[(F - O)/ 32u],1u << A);GE=select(0u,~F,Jz&(Oo(E,F)== Cb(Na)));}return Rc(Cb(Na),~Ig(GE,A));}

fn Xt(Sa:Zc)-> Zc{return Zc(min(Sa.Gc,vec4(Vs)),min(Sa.Ab,vec4(Vs)));}

fn Wv(Sa:Zc,Ai:f32,Oa:f32)-> f32{return Vq(HB(Sa.Gc,Ai,Oa)+ HB(Sa.Ab,Ai,Oa));}

fn DJ(B:Uh,E:Jb,Dc:Qd,Jc:u32,A:u32)-> Xg{let H=B.H;let O=Jc*8192u;let Ec=Jc*256u+A;var a=Jh(E,O+A*8u);var b=Jh(E,O+(A+256u)* 8u);var c=Jh(E,O+(A+2u*256u)* 8u);var d=Jh(E,O+(A+3u*256u)* 8u);var Wn=HJ(a,b,c,d);var HA=max(KK(a,b),KK(c,d));let VP=(CA(Wn)< i32(Xk))&(HA <= Li);let We=PK(B,E,Ec);GC[A]= We;Ip(A);workgroupBarrier();let N=E.Ua - O;if(H.We!=4294967295u)|((N < 8192u)&(N%8u!=0u)){a=Am(a,Lr(A));b=Am(b,Lr(A+256u));c=Am(c,Lr(A+2u*256u));d=Am(d,Lr(A+3u*256u));Wn=HJ(a,b,c,d);HA=Li;}let Sq=(vec4(A)+ Jf*256u)* 8u < vec4(N);As(A,select(Li,Vn(Wn.x,Nw(a)),Sq.x));As(A+256u,select(Li,Vn(Wn.y,Nw(b)),Sq.y));As(A+2u*256u,select(Li,Vn(Wn.z,Nw(c)),Sq.z));As(A+3u*256u,select(Li,Vn(Wn.w,Nw(d)),Sq.w));var Yg=0u;if !VP{Yg=KT(E,O,A);}workgroupBarrier();let R=VH[A];let WH=vec4(R[0],R[1],R[2],R[3]);let GH=Kj(Gm(Vn(CA(vec4<i32>(WH)),FA(WH))));if !Y(H.Ja,65536u){G[H.Kc+Ec]= GH;}if H.Je!=4294967295u{G[H.Je+Ec]= SM(Lo(Dc,0u+Ec));}let Na=Zu(Rc(GH,Ec*32u),Yg);var T=Na.xy;if Y(H.Ja,64u){T=FO(E,O,T,A);}var Ra=0.0;if Y(H.Ja,2048u){let Ai=bitcast<f32>(Dr(max(Cb(T),8388609u)));let Oa=JF(H.Oa);if HA > Vs{a=Xt(a);b=Xt(b);c=Xt(c);d=Xt(d);}let MR=vec4(Wv(a,Ai,Oa),Wv(b,Ai,Oa),Wv(c,Ai,Oa),Wv(d,Ai,Oa));Ra=VK(Vq(select(vec4(0.0),MR,Sq)),A);}return Xg(T,Na.z,bitcast<u32>(Ra));}

fn FM(B:Uh,J:Hc,S:Lc,Gb:u32,E:Jb,Xa:u32,A:u32)-> Xg{let Bq=HM(B,J,S,Gb,E,A);var T=Bb;let Hi=(B.H.Rk - E.Wb - u32(Y(B.H.Ja,16777216u)))* 256u;for(var D=Xa*256u+A;D < J.Id.Fd;D+=Hi){let at=GM(B,J,E,Bq,D);Ap(B.H.Aq,D,at);T=Ff(T,at);}return Xg(Hm(T,0u,A).xy,0u,0u);}

fn LQ(B:Uh,Nb:Ye,Hb:bool){if !Hb&Y(B.H.Ja,128u){TJ(B.Q+17u,Nb);}else{let at=B.H.Ka+9u;G[at+0u]= Nb.Sg;G[at+1u]= Nb.Ni;G[at+2u]= Nb.Be;}}

fn QS(B:Uh,J:Hc,S:Lc,Hb:bool,A:u32)-> Xg{let H=B.H;var Nb=Ye(Bh(S),0u,0u);if Y(H.Ja,33554432u){Nb=Py(J,S,A);storageBarrier();if A==0u{LQ(B,Nb,Hb);}}if Y(H.Ja,134217728u)&(B.Jd==0u){JQ(H,B.Q,J,!Hb,A);}var Na:Xg;if Y(H.Ja,524288u){Na=CO(H,J,S,Nb,Z.Ca.Ua,A);}if Y(H.Ja,32768u){ER(H,S,J,Nb,A);}return Na;}

fn NJ(B:Uh,J:Hc,S:Lc,Gb:u32,Tb:u32,Hb:bool)-> Up{let H=B.H;var Tm=!Hb&(Y(H.Ja,1u)|(NA(J,Gb)== 0u));if Y(H.Ja,2u){Tm&=(G[H.Ka+4u]| G[H.Ka+5u])== 0u;}var mu=LE(J,J.La.mu);if Y(H.Ja,32u)&(B.Jd > 0u){let FT=B.Jd - HS(S.Ka,B.Jd - 1u);mu=G[H.Da - FT*4u+2u];}return Up(u32(Tm),Tb,mu,select(0u,J.Id.Fd,B.Ya.Ga!=4294967295u));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}if id.x >= H.Rk{return;}let Hs=(id.x==0u)&(A==256u - 1u);var J:Hc;var Hb=false;if Hs|(id.x >= Z.Ca.Wb){Hb=Uf();J=Gh(B.Q);J.Id.Fd=select(J.Id.Fd,0u,Hb);}else{J.La.N=I[B.Q+1u];J.La.Bd=I[B.Q+3u];}var S=Lc(B.Q,J.La.N,H.Ka,Bb);var Tb=J.La.N - J.La.Bd;var Gb=0u;if B.Jd > 0u{S.Ka-=B.Jd*12u;S.Ie=Eq(S.Ka,B.Jd);Gb=Kt(S);Tb+=Gb;}var Na:Xg;if id.x < Z.Ca.Wb{Na=DJ(B,E,Qd(P(H.PB,H.OB),Tb),id.x,A);}else if Y(H.Ja,16777216u)&(id.x+1u==H.Rk){Na=QS(B,J,S,Hb,A);}else{Na=FM(B,J,S,Gb,E,id.x - Z.Ca.Wb,A);}if A==0u{UJ(H.Ak+id.x*4u,Na);}if Hs{SJ(H.Pk,NJ(B,J,S,Gb,Tb,Hb));MA(Hb);}}

























struct Uh{H:Sd,Q:u32,Jd:u32,Zf:u32,Hr:u32,Ya:Mi,Nj:u32}

struct Fx{Ra:vec2<u32>,BS:u32,K:u32}















fn SJ(at:u32,M:Up){G[at+0u]= M.Tm;G[at+1u]= M.Tb;G[at+2u]= M.mu;G[at+3u]= M.Aq;}







fn UJ(at:u32,M:Xg){G[at+0u]= M.T.x;G[at+1u]= M.T.y;G[at+2u]= M.Yg;G[at+3u]= M.Ra;}

fn IP(Sa:u32)-> bool{return((Sa&~2147483648u)>= Xk)&(Sa!=Li);}

fn HS(Ka:u32,Nc:u32)-> u32{return G[Ka+Nc*12u+2u]+ 1u;}

var<workgroup> UK:array<vec3<u32>,64u>;

fn TQ(S:Lc,J:Hc,A:u32){if A < Kt(S){let Qq=S.N+A;let Ji=J.L.Mv;var Sf=vec3(Bi(S,Qq),4294967295u,0u);if Rr(J,Qq+1u)> Rr(J,Qq){Sf.y=Bi(S,Qq - Ji);Sf.z=u32(Gz(J,Qq - Ji));}UK[A]= Sf;}workgroupBarrier();}

fn SB(J:Hc,S:Lc)-> u32{let Qn=J.Id.Ek&S.Ie;let Ol=Ue(S.Ie,(63u - Vm(Qn))& 63u);return select(Bh(S)- J.Id.Cl,Nm(Ol)- 1u,any(Qn!=Bb));}

fn Dq(B:Uh,Ec:u32)-> u32{var V=4294967295u;if B.Zf!=4294967295u{V=I[B.Zf+Ec];}if B.Hr!=4294967295u{V&=G[B.Hr+Ec];}return V;}

fn JR(B:Uh,J:Hc,Tb:u32,E:Jb,A:u32)-> bool{var Hu=Tb < J.L.GA;if Y(B.H.Ja,1048576u){let Hg=J.L.Fn;var Sl=0u;for(var Ec=A;Hu&(Ec*32u < E.Ua);Ec+=256u){Sl+=countOneBits(Dq(B,Ec)& Tt(E,Ec*32u));}for(var D=A;Hu&(D < Hg.K);D+=256u){let F=I[Hg.O+D];Sl-=(Dq(B,F/32u)>>(F%32u))& 1u;}Hu=Im(P(Sl,0u),A).x!=0u;}return Hu;}

fn XQ(at:u32)-> Fx{let Ra=P(atomicLoad(&Ha[at+0u]),atomicLoad(&Ha[at+0u+1u]));return Fx(Ra,atomicLoad(&Ha[at+2u]),atomicLoad(&Ha[at+3u]));}

struct Tw{Gb:u32,SB:u32,IR:u32}

fn HM(B:Uh,J:Hc,S:Lc,Gb:u32,E:Jb,A:u32)-> Tw{var Cw=S.N - J.Id.Cl;if B.Jd > 0u{TQ(S,J,A);Cw=SB(J,S);}if J.L.Gw.K!=0u{Cw=min(Cw,S.N+Gb - atomicLoad(&Ha[B.Ya.UB+B.Jd]));}let Tb=S.N+Gb - J.La.Bd;let Hg=select(0u,QC,JR(B,J,Tb,E,A));return Tw(Gb,Cw,Hg|select(0u,RC,Tb==J.L.RU));}

fn GM(B:Uh,J:Hc,E:Jb,Bq:Tw,D:u32)-> Db{let L=J.L;let at=Rq(B.Ya,D);let EC=atomicLoad(&Ha[at+0u]);let F=EC&AD;var Ma=Oo(E,F);var Sj=0u;var Id=0u;if L.Mv!=0u{Sj=atomicLoad(&Ha[at+2u]);Id=atomicLoad(&Ha[at+3u]);}var Cg=0u;if B.Nj!=4294967295u{Cg=atomicLoad(&Ha[B.Nj+D]);}var DG=(Ma==0u)|(Cg==4294967295u)| Y(EC,Bq.IR)| !Y(Dq(B,F/32u),1u <<(F%32u));for(var Gj=0u;Gj < Bq.Gb;Gj++){let Sf=UK[Gj];Sj+=u32(Sf.x==F)- u32(Sf.y==F);Id+=u32(Sf.x==F)- select(0u,Sf.z,Sf.y==F);}if D < L.Gq.K{let PD=I[L.Gq.O+2u*D+1u];DG|=PD==0u;Ma=My(Ma,PD);}if Sj!=0u{var Tc:u32;if L.Pi.RF==0u{Tc=CN(L.Pg,Id);}else{let Od=XQ(TH(B.Ya,B.Nj,D));Tc=GN(L.Pg,L.Pi,Od,Id);}Ma=ZE(LM(L.Pg,Ma),Tc);}let XI=min(Cg - 1u,Bq.SB);if(Cg!=0u)&(XI >= L.Ot)& !Y(EC,PC){Ma=ZE(Ma,I[L.ON+min(XI - L.Ot,255u)]);}return Rc(select(Ma,0u,DG),F);}

fn SM(Ga:P)-> u32{return(KA(Ga.y)|(2u*32u - 1u))+ 1u+Ga.x%32u;}

const Vs=3347046400u;

fn OM(J:Hc,S:Lc,Nb:Ye,Og:u32)-> u32{var F=4294967295u;if(Og < J.L.Dg.K)&((Og==0u)| Br(Nb)){let Pb=Xr(J.L.Dg,Og);let O=select(Nb.Ni,0u,Og==0u);if Rt(S,O,Nb.Sg,Sc(Pb.O,Pb.K - 1u)){F=I[Pb.O+Pb.K - 1u];}}return F;}

fn IM(H:Sd,L:Rd,F:u32)-> bool{let Ib=AC(L,F,2147483648u);return PF(H,0u,F)|((Ib.x==Ib.y)& !Ku(L.Fn,F));}

fn JQ(H:Sd,Q:u32,J:Hc,Lz:bool,A:u32){let Hp=NK(H);let Dl=G[Hp+2u];let Ub=J.La.N/32u%4u;if Lz&(A < 138u){I[Dl+Ub*138u+A]= G[Hp+3u+A];}let Md=256u - 1u - A;if Lz&(Md < 4u)&(Md!=Ub){let Sj=Dl+Md*138u+0u;I[Sj]= select(I[Sj],0u,I[Sj]> J.XA);}storageBarrier();if Lz&(A==0u){I[Q+20u]= J.La.N;}}

fn XS(S:Lc,J:Hc,Sk:u32)-> u32{let Va=Bh(S);let By=Sk*(J.L.JS - 1u)- 1u;var Cc=By+Sk <= Va - J.La.Bd;for(var Ob=0u;Cc&(Ob < By);Ob+=4u){let Mg=Va - min(vec4(Ob+1u)+ Jf,vec4(By));Cc=all(Du(S,Mg)== Du(S,Mg - Sk));}var F=4294967295u;if Cc{F=Bi(S,Va - Sk);}return F;}

fn ER(H:Sd,S:Lc,J:Hc,Nb:Ye,A:u32){let L=J.L;let Te=Xu(H);let Uc=JD(Nb,J);if A <= 64u{atomicStore(&Uq[A],0u);}workgroupBarrier();if Y(H.Ja,262144u){let Oj=256u - u32(J.La.Cd==0u);let Jl=CF(S,L,min(Nb.Sg - Uc,Oj),A);if Jl!=0u{atomicMax(&Uq[64u],Jl);}}let Zb=L.PJ;for(var D=A;D < MI(Zb);D+=256u){let Of=FE(S,Uc,Zb,D);if Of.OE{atomicOr(&Uq[32u+Of.Hd/32u],1u <<(Of.Hd%32u));}}for(var D=A;D < L.KI;D+=256u){G[Te+73u+D]= XS(S,J,L.ST+D);}if A < 6u{G[Te+66u+A]= OM(J,S,Nb,A);}workgroupBarrier();if A <= 65u{G[Te+A]= select(atomicLoad(&Uq[min(A,64u)]),u32(Br(Nb)),A > 64u);}}

fn RN(L:Rd,S:Lc,Nb:Ye,Ua:u32)-> bool{var Ae=0u;var RA=1u;for(var Ab=1u;Ab <= min(Nb.Sg - Nb.Ni,3u);Ab++){let F=Bi(S,Nb.Sg - Ab);let Ib=select(vec2(0u),Kw(L,min(F,Ua - 1u)),F < Ua);for(var at=Ib.y;(at > Ib.x)&(RA==1u)&(Ae < 3u);at--){RA=31u - firstLeadingBit(~(ZB(at - 1u)<< 24u));Ae++;}}return(RA > Ae)&(Ae!=0u);}

fn NP(J:Hc,S:Lc,Nb:Ye,ND:u32,Ua:u32)-> bool{let L=J.L;let Va=Nb.Sg;let Dm=Nb.Ni+L.DK;var TE=Rt(S,select(Nb.Ni,Dm,L.AP!=0u),Va,Sc(L.CC.O,ND));if(ND==0u)&(L.Dp!=4294967295u)&(Va - max(Dm,J.La.Bd)< 3u){TE=!RN(L,S,Nb,Ua);}return TE;}

fn CO(H:Sd,J:Hc,S:Lc,Nb:Ye,Ua:u32,A:u32)-> Xg{const Jm=32u - 12u;let L=J.L;let Va=Nb.Sg;var Oi=0u;for(var D=A;D < L.Qm.K;D+=256u){let at=L.Qm.O+2u*D;Oi=select(Oi,(1u << Jm)| I[at+1u],I[at]== Va - J.La.Bd);}if Br(Nb)&(Va - Nb.Ni >= L.DK)&(A < L.CC.K){if NP(J,S,Nb,A,Ua){Oi=((A+2u)<< Jm)| I[L.CC.O+A];}}Oi=Ig(Oi,A);let F=Oi&Vd(Jm);if A==0u{Ap(H.Ak+H.Rk*4u,0u,Rc(2147483648u,F));}var Ma=4294967295u;if Y(H.Ja,134217728u)&(Oi!=0u){Ma=select(4294967294u,Ma,IM(H,L,F));}return Xg(select(Bb,Rc(Ma,F),Oi!=0u),0u,0u);}

fn My(a:u32,b:u32)-> u32{let Lk=vec2(Zk(a,2147483648u),Zk(b,2147483648u));let Lj=Tq(max(Lk.x,Lk.y));let Bm=Tq(min(Lk.x,Lk.y));let Df=min(Lj.y - Bm.y,31u);let Yo=(Bm.x << 7u)>> Df;let Zp=Yo|u32((Yo << Df)!=(Bm.x << 7u));let Pa=(Lj.x << 7u)+ select(Zp,0u - Zp,(a^b)>= 2147483648u);let Wd=select(a,b,Lk.x < Lk.y)< 2147483648u;return Bn(Ok(Ur(Pa,i32(Lj.y)- 157),Wd));}

fn ZE(a:u32,b:u32)-> u32{return My(a,0u - b);}

fn LM(Pg:Rp,Ma:u32)-> u32{let x=Pe(Ma);let by=Pg.YS;let Nt=Ma > 2147483648u;let Qg=Mk(x.Vb,select(by.Vb,Pg.VS,Nt));let Ke=Qg.y >> 4u;let Oq=by.Vb >> 8u;let Lh=(x.Vb << 19u)- Ke*Oq;let CB=2u*(Ke+u32(Lh >= Oq))+ u32((Lh!=0u)&(Lh!=Oq));let V=select(Qg.y|u32(Qg.x!=0u),CB,Nt);let Rb=x.Rb+select(by.Rb+32,-by.Rb - 28,Nt);return Bn(Ok(Ur(V,Rb),!Nt));}

fn CN(Pg:Rp,K:u32)-> u32{let FK=Po(K);let Qg=Mk(Pg.Il.Vb,FK.Vb);let Sk=Ur(Qg.y|u32(Qg.x!=0u),Pg.Il.Rb+FK.Rb+32);let Tc=My(Pg.Jo,Bn(Ok(Sk,Pg.Il.Wd!=0u)));return select(2147483648u,Tc,K!=0u);}

fn GN(Pg:Rp,Pi:Ps,Od:Fx,K:u32)-> u32{var Jo=P(0u,1u <<(43u - 32u));var Il=Od.Ra;if Pi.ZR!=0u{Jo=select(GD(Pi,Od.BS),Bb,Od.K < K);Il=Xf(Il,Jo);}let Pa=Wl(Rg(Pe(Pg.Jo),Gg(Jo,-i32(43u))),Rg(Pg.Il,Gg(Il,-i32(43u))));return select(2147483648u,Bn(Pa),K!=0u);}

fn PK(B:Uh,E:Jb,Ec:u32)-> u32{let Sw=min(Ec,(E.Ua - 1u)/ 32u);var V=Tt(E,Ec*32u);if B.H.We!=4294967295u{V&=Dq(B,Sw);G[B.H.We+Ec]= V;}return V;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}if id.x >= H.Rk{return;}let Hs=(id.x==0u)&(A==256u - 1u);var J:Hc;var Hb=false;if Hs|(id.x >= Z.Ca.Wb){Hb=Uf();J=Gh(B.Q);J.Id.Fd=select(J.Id.Fd,0u,Hb);}else{J.La.N=I[B.Q+1u];J.La.Bd=I[B.Q+3u];}var S=Lc(B.Q,J.La.N,H.Ka,Bb);var Tb=J.La.N - J.La.Bd;var Gb=0u;if B.Jd > 0u{S.Ka-=B.Jd*12u;S.Ie=Eq(S.Ka,B.Jd);Gb=Kt(S);Tb+=Gb;}var Na:Xg;if id.x < Z.Ca.Wb{Na=DJ(B,E,Qd(P(H.PB,H.OB),Tb),id.x,A);}else if Y(H.Ja,16777216u)&(id.x+1u==H.Rk){}else{}if A==0u{UJ(H.Ak+id.x*4u,Na);}if Hs{SJ(H.Pk,NJ(B,J,S,Gb,Tb,Hb));MA(Hb);}}

const Vs=4227792896u;

struct Qf{Ca:Ge,Qb:array<Vp>}

var<workgroup> Nn:array<atomic<u32>,2u*256u>;

fn TA(Df:u32)-> P{return P(0u,~(1073741824u+Df));}

fn TK(Ia:Yf)-> u32{return ~(Ia.Ta.y+u32(Ia.Ta.x!=0u))- 1073741824u;}

fn Ty(C:Qa,W:He,Ed:u32)-> Db{return Ff(C.Ea,Ag(Rz(Wt(W),Ed)));}

fn YN(Lb:Us,Ua:u32)-> u32{let Ga=43u+(32u - countLeadingZeros(Ua))+ Vm(Lb.Cm)- 63u;return select(min(Ga,64u)<< 24u,1073741824u,all(Lb.Cm==Bb));}

fn GO(B:Vp,C:Qa,W:He,Ua:u32)-> Yf{let Lb=C.Lb;let BF=YN(Lb,Ua);var Ta=C.Ea;var Sb=C.T;if B.Ic==2u{Ta=TA(max(Lb.Bf,Zk(BF,Lb.Bf)));Sb=TA(0u);}else if B.Ic==1u{Ta=Ty(C,W,BF);}return Zr(Ta,Sb,select(Ff(Lb.Tc,Lg),P(B.K,0u),B.Ic==0u));}

fn Ar(Ia:Yf,Ic:u32)-> bool{let UP=(Ic==2u)&(Ia.Ta.y+u32(Ia.Ta.x!=0u)== Ia.Sb.y);return UP|(Ia.Pb <= select(1u,Ia.Pj.x,Ic==0u));}



fn BK(Ia:Yf,Ic:u32)-> bool{return(Ic==2u)&(Ia.Fa <= 32u+16u);}

fn YU(Hh:P)-> u32{return(Hh.y&Vd(16u))|(~Hh.y << 16u);}

fn BN(V:u32)-> u32{return 1u+u32((V&(V >> 16u))!= 0u);}

fn EM(Td:u32,Hh:P,Tc:P,Ah:bool){if Ah{atomicOr(&Aj[Td],YU(Hh));}else{atomicAdd(&Aj[Td],1u);}let Fb=atomicAdd(&Nn[Td],Tc.x);let Sb=Tc.y+u32(Fb+Tc.x < Fb);if Sb!=0u{atomicAdd(&Nn[256u+Td],Sb);}}

fn ZN(B:Vp,E:Jb,C:Qa,W:He,Ia:Yf,Xa:u32,A:u32)-> If{atomicStore(&Nn[A],0u);atomicStore(&Nn[256u+A],0u);Iq(A);let AE=B.Ic==2u;let Ah=BK(Ia,B.Ic);var Ea=Ia.Ta;var Wo=vec2(Cb(Ia.Sb)+ 1u,4294967295u);if AE{let Nd=Wt(W);let Bf=C.Lb.Bf;let Qz=~Ia.Sb.y - 1073741824u;Ea=Ty(C,W,Bf+TK(Ia));Wo=vec2(MQ(Nd,Bf+Qz),select(Rz(Nd,Bf - Qz),4294967295u,Bf < Qz));}let Bc=Ii(Cb(Ea));var U=SU(E,C,Xa,select(B.Xc,1u,B.Ol==4294967295u));loop{U=Ql(U,E,Ea,A);for(var D=A;D < U.Zh;D+=256u){let group=Mm(U,E,D);var Ba=Rm(group,Bc);if(countOneBits(Ba)> 2u)&(group.F!=4294967295u){Ba&=~Yv(group,Ii(Wo.x))| Yv(group,Ii(Wo.y));}for(;Ba!=0u;Ba&=Ba - 1u){let at=Un(group,firstTrailingBit(Ba));let Ed=Xh(W,Cb(at));let Hh=select(at,TA(Zk(Ed,C.Lb.Bf)),AE);if BQ(Ia,Hh){let Tc=select(Xj(Ed),Lg,B.Ic==0u);if Kl(at,C){EM(RD(Ia,Hh),Hh,Tc,Ah);}}}}if Ml(U,A){break;}}return If(atomicLoad(&Aj[A]),P(atomicLoad(&Nn[A]),atomicLoad(&Nn[256u+A])));}

fn QD(QT:u32,Xa:u32,A:u32)-> u32{return QT+8u+(Xa*256u+A)* 3u;}

fn Pt(B:Vp,Xa:u32,A:u32)-> If{let Td=VQ(QD(B.Lf,min(Xa,B.Xc - 1u),A));return If(select(0u,Td.K,Xa < B.Xc),select(Bb,Td.Tc,Xa < B.Xc));}

fn Zs(a:If,b:If,Ah:bool)-> If{return If(select(a.K+b.K,a.K|b.K,Ah),Oc(a.Tc,b.Tc));}

fn IQ(B:Vp,Ah:bool,A:u32)-> If{var Pa:If;for(var Xa=0u;Xa < B.Xc;Xa+=4u){let Gc=Zs(Pt(B,Xa,A),Pt(B,Xa+1u,A),Ah);let Ab=Zs(Pt(B,Xa+2u,A),Pt(B,Xa+3u,A),Ah);Pa=Zs(Zs(Pa,Gc,Ah),Ab,Ah);}return Pa;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}if id.x >= select(B.Xc,1u,B.Ol==4294967295u){return;}var C=Mr(H,A);let W=Yl(C);var Ia=GO(B,C,W,E.Ua);var Yy=B.Lf!=4294967295u;if Yy{Ia=ZQ(B.Lf);}while(Af(!Ar(Ia,B.Ic),A)){let Ah=BK(Ia,B.Ic);var Td:If;if Yy{Td=IQ(B,Ah,A);}else{Td=ZN(B,E,C,W,Ia,id.x,A);if B.Ol!=4294967295u{IU(QD(B.Ol,id.x,A),Td);break;}}Td.K=select(Td.K,BN(Td.K),Ah);Ia=NH(Ia,Td,A);Yy=false;}if B.Ol!=4294967295u{if(id.x==0u)&(A==0u){NU(B.Ol,Ia);}return;}var Me=Ia.Ta;if B.Ic==2u{C.Lb.Pv=TK(Ia);Me=Ty(C,W,C.Lb.Bf+C.Lb.Pv);}To(H,Fj(C,Me),A);}







struct Vp{H:Sd,Ic:u32,K:u32,Xc:u32,Lf:u32,Ol:u32}



fn ZQ(at:u32)-> Yf{return Yf(vec2<u32>(G[at+0u],G[at+1u]),vec2<u32>(G[at+2u],G[at+3u]),vec2<u32>(G[at+4u],G[at+5u]),G[at+6u],G[at+7u]);}

fn NU(at:u32,M:Yf){G[at+0u]= M.Ta.x;G[at+1u]= M.Ta.y;G[at+2u]= M.Sb.x;G[at+3u]= M.Sb.y;G[at+4u]= M.Pj.x;G[at+5u]= M.Pj.y;G[at+6u]= M.Fa;G[at+7u]= M.Pb;}



fn VQ(at:u32)-> If{return If(G[at+0u],vec2<u32>(G[at+1u],G[at+2u]));}

fn IU(at:u32,M:If){G[at+0u]= M.K;G[at+1u]= M.Tc.x;G[at+2u]= M.Tc.y;}

fn MQ(W:Ki,Ed:u32)-> u32{let Ma=max(NG(W,min(Ed,1073741824u)- In),8388609u)+ 2u;return select(4294967295u,Ma,W.Um&(Ed > In));}

fn BQ(Ia:Yf,Hh:P)-> bool{return !Wc(Hh,Ia.Ta)& !Wc(Ia.Sb,Hh);}

fn SU(E:Jb,C:Qa,Xa:u32,Xc:u32)-> Wg{var U=Vj(E,C);U.FC=select(0u,C.Kb,Xa==0u);U.Jc=U.Wb*Xa/Xc;U.Wb=U.Wb*(Xa+1u)/ Xc;return U;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let Fb=Mr(H,A);let C=Fi(Fb,B.Fc,IH(Z.Ca,H,B.Ic,A),Hv(H),A);To(H,C,A);if(A==0u)&(C.mu!=Fb.mu)& Hq(C.Pd){G[H.Da+2u]= C.mu;}}





fn QF(C:Qa,Ny:Aa)-> Qa{var Bu=C;let Qg=Rg(C.Tg,Ny);if FB(Qg,Pe(3072837036u)){Bu.Ea=C.T;}else{Bu.Tg=Qg;Bu.Oa=Qo(IL,Qg);}return Bu;}

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Ym=Pe(Fc.M);let Mo=Pe(Fc.NB);let Rb=Fc.VU;let Ta=SI(Kh(Ym,Mo),YC);let St=Qo(Hy(X.Pa,X.Xd),Vr(Po(X.K)));var Vl=TS(Rg(Vr(St),Pe(Rb)));Vl=Ei(Hx,Vl,(St.Vb!=0u)& FB(St,Hx));Vl=Ei(Vl,YC,(St.Vb==0u)&(Rb!=2147483648u));let Ny=Wl(Ta,Rg(Kh(Wl(Ym,Mo),Ta),Vl));return QF(C,Ei(Hx,Ny,X.K > 1u));}

const YC=Aa(0u,Mx,0u);

const Hx=Aa(2147483648u,-31,0u);

const IL=Aa(3098164009u,-31,0u);

fn FB(a:Aa,b:Aa)-> bool{return Kh(a,b).Wd!=0u;}

fn SI(a:Aa,b:Aa)-> Aa{return Ei(a,b,FB(a,b));}

fn TS(Ga:Aa)-> Aa{let DE=min(Wr(Ga,i32(24u)),2147483648u);let Xc=XE(DE);let Ke=Gg(P(Xc.x,0u),-i32(30u+Xc.y));let Ly=Wl(Vr(Ke),Gg(P(DE,0u),-i32(24u)));return Kh(Ke,Rg(Ke,Rg(Ly,Ax)));}

const BL=65536i;

fn Nu(C:Qa,Ga:Aa)-> Qa{return Fj(C,Ag(LG(Yl(C),Ga)));}

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Qi=Fc.M;return Nu(C,OI(Qi,X.Pa));}

fn LG(W:He,Tv:Aa)-> u32{return select(Er(W.T,Qo(Tv,W.Oa)),W.T+1u,Tv.Wd!=0u);}

fn XB(Ko:u32)-> Aa{let PN=Gg(Lg,BL);return Ei(GB(Vr(Pe(Ko))),PN,Ko==2147483648u);}

fn OI(Ko:u32,Ra:P)-> Aa{return Kh(XB(Ko),Eo(Ra));}

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Ky=Fc.M;let MF=XB(Ky);let QO=Wl(Rg(MF,UL),Hy(X.Pa,X.Xd));return Nu(C,Kh(SI(MF,QO),Eo(X.Pa)));}

const UL=Aa(2147483648u,-32,0u);

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let F=Fc.M;var Eb=C;let id=Rc(0u,F).x;if Fc.D==0u{Eb.Lb=Kp;Eb.Lb.Fk=id;}else if Zy(X){Eb.T=EF(X);Eb.Fk=id;}return Eb;}

fn Zy(X:Mc)-> bool{return Cb(X.Pa)!= 0u;}

fn EF(X:Mc)-> Db{return X.Pa;}

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Qe=Fc.M;return Nu(C,XB(Qe));}

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let UU=Fc.M;let Ky=Fc.NB;var Eb=C;let Pf=Eo(X.Pa);if Fc.D==0u{Eb=Nu(C,Kh(Pe(C.mu),Pf));}else if !Y(C.Pd.y,16384u){let Ly=Kh(WJ(Yl(C),Cb(C.Rh),Pf),Pe(UU));Eb.mu=Bn(Kh(Pe(C.mu),Rg(Pe(Ky),Ly)));}return Eb;}

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Tg=Fc.M;return QF(C,Pe(Tg));}

var<workgroup> Dj:array<Db,256u>;

var<workgroup> VE:array<P,256u>;

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Qe=Fc.M;var R=Bb;if A < C.Kb{R=Tu(C.Mb,A);}let Se=Kl(R,C);let Ed=select(1073741824u,Xh(Yl(C),Cb(R)),Se);let Ra=Xj(Ed);let HO=Wr(Eo(Im(Ra,A)),i32(24u));let Xa=Kr(Ra,Ed+HO);Dj[A]= R;VE[A]= Xa;let Oj=Go(Qe,Im(Xa,A));var Pa=Bb;for(var Md=0u;Md < C.Kb;Md++){Pa=Oc(Pa,select(VE[Md],Bb,Wc(Dj[Md],R)));}let Mf=Se&!Wc(Oj,Pa);return Fj(C,~Hm(select(Bb,~R,Mf),0u,A).xy);}



fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let HN=Fc.M;var Eb=C;let T=Cb(C.T);let K=Po(X.K);if Fc.D==0u{Eb.Lb=Kp;Eb.Lb.Xm=Er(T,Po(1000u));}else if Fc.D==1u{Eb.Lb.Xm=Cb(Mz(X));}else if Fc.D==2u{Eb.Lb.Bf=Wr(Qo(Gg(X.Pa,0),K),0);}else{let Fa=LJ(T,C.Lb.Xm).Fa;let FV=Qo(Gg(X.Pa,i32(19u)- 2*Fa),K);Eb=Fj(C,Ag(Er(T,Rg(Pe(HN),US(FV)))));}return Eb;}

fn US(a:Aa)-> Aa{let Fa=32 -(a.Rb&1);let CU=Gi(P(a.Vb,0u),u32(Fa));var Uv=0u;for(var Zg=2147483648u;Zg!=0u;Zg >>= 1u){Uv|=select(Zg,0u,Wc(CU,Mk(Uv|Zg,Uv|Zg)));}return Gg(P(Uv,0u),(a.Rb - Fa)>> 1u);}

fn Mz(X:Mc)-> Db{return ~X.Xd;}

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Qe=Fc.M;var Ct=C;Ct.Lb.Tc=Go(Qe,X.Pa);Ct.Lb.Cm=Xf(X.Pa,Ct.Lb.Tc);return Ct;}

fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Qe=Fc.M;var Eb=C;if Fc.D==0u{Eb.Lb=Kp;Eb.Lb.Bf=Wr(HH(X.Pa,X.Xd),i32(24u));Eb.Lb.Tc=Go(Qe,X.Pa);Eb.Lb.Cm=Xf(X.Pa,Eb.Lb.Tc);}else if Zy(X){Eb.T=EF(X);Eb.Ea=Mz(X);}return Eb;}



fn Fi(C:Qa,Fc:Vg,X:Mc,Dc:Qd,A:u32)-> Qa{let Ko=Fc.M;let Bc=Fc.NB;var Eb=C;if Fc.D==0u{let Zx=Ue(Lo(Dc,536870912u+Fc.Zx),1u);let BM=Wc(Zx,Go(Ko,P(0u,2147483648u)));Eb.Lb=Kp;Eb.Lb.Xm=select(4294967295u,LG(Yl(C),OI(Bc,X.Pa)),BM);}else if Zy(X){Eb.T=Mz(X);}return Eb;}



const Qp=256u/32u;

const BD=4294967295u;

var<workgroup> Lw:array<array<u32,4>,256u/4u>;

var<workgroup> No:array<atomic<u32>,256u>;

var<workgroup> Dj:array<array<Db,4>,256u/4u>;

var<workgroup> Gt:atomic<u32>;

var<workgroup> Uj:array<Db,128u>;

var<workgroup> HK:array<P,128u>;

var<workgroup> Vo:array<u32,128u>;

fn FS(E:Jb,C:Qa,A:u32)-> u32{var R=TB(Wm(E.Kc,E.Wb,0u,A));for(var Jc=16u;Jc < E.Wb;Jc+=16u){R=max(R,TB(Wm(E.Kc,E.Wb,Jc,A)));}for(var D=A;D < Qj(C.Kb);D+=256u){R=max(R,Ir(Bo(C.Mb,C.Kb,D).Yb));}return R;}

fn Av(Ul:u32,D:u32)-> vec4<u32>{let a=Lw[D];let b=Lw[D+Qp];return vec4<u32>(vec4(a[0],a[1],a[2],a[3])>= vec4(Ul))+ vec4<u32>(vec4(b[0],b[1],b[2],b[3])>= vec4(Ul));}

fn MO(R:u32,k:u32,A:u32)-> Db{Lw[A/4u][A%4u]= R;atomicStore(&No[A],0u);workgroupBarrier();let Ul=Lw[A%32u*(Qp/4u)][0];let Xa=A/32u;let PS=Av(Ul,Xa)+ Av(Ul,Xa+2u*Qp)+ Av(Ul,Xa+4u*Qp)+ Av(Ul,Xa+6u*Qp);atomicAdd(&No[A%32u],Jw(PS));Ip(A);workgroupBarrier();let OP=atomicLoad(&No[A])>= k;return Ag(max(DA(select(0u,Ul,OP)),8388609u));}

fn SQ(F:u32,Ba:u32)-> u32{var Ac=Ba;for(var Ub=atomicAdd(&Gt,countOneBits(Ba));(Ac!=0u)&(Ub < 256u);Ub++){Dj[Ub/4u][Ub%4u]= Rc(BD,F+firstTrailingBit(Ac));Ac&=Ac - 1u;}return Ac;}

fn Ay(E:Jb,C:Qa,A:u32)-> u32{Dj[A/4u][A%4u]= Bb;atomicStore(&No[A],0u);if A==0u{atomicStore(&Gt,0u);}var Zi=Bb;let Bc=Ii(Cb(C.Ea));let EQ=(C.Ea.x==0u)& !Y(C.Pd.y,512u);var U=Vj(E,C);loop{U=Ql(U,E,C.Ea,A);for(var O=0u;O < U.Zh;O+=256u){let D=O+(A+(((O+C.Ea.y)* 2654435761u)>> 24u))% 256u;if D < U.Zh{let group=Mm(U,E,D);var Ba=Rm(group,Bc);if(group.F!=4294967295u)& EQ&(Ba!=0u){Ba=SQ(group.F,Ba);}for(;Ba!=0u;Ba&=Ba - 1u){let at=Un(group,firstTrailingBit(Ba));if !Wc(at,C.Ea){let Ub=atomicAdd(&Gt,1u);if Ub < 256u{Dj[Ub/4u][Ub%4u]= at;}else{Zi=Ff(Zi,at);}}}}}if Ml(U,A){break;}}var R=Dj[A/4u][A%4u];if Cb(R)== BD{R.y=Oo(E,Ph(R));}Dj[A/4u][A%4u]= Ff(R,Zi);workgroupBarrier();return atomicLoad(&Gt);}

fn BE(at:Db,D:u32)-> vec4<u32>{let Hl=Dj[D];return vec4<u32>(NI(Th(vec4(Hl[0].x,Hl[1].x,Hl[2].x,Hl[3].x),vec4(Hl[0].y,Hl[1].y,Hl[2].y,Hl[3].y)),at));}

fn UT(K:u32,k:u32,A:u32){let Cn=firstLeadingBit(max(K,32u)- 1u)+ 1u;let Ub=A&((1u << Cn)- 1u);let R=Dj[Ub/4u][Ub%4u];var Fb=vec4(0u);for(var D=2u*(A >> Cn);4u*D < K;D+=2u*(256u >> Cn)){Fb+=BE(R,D)+ BE(R,D+1u);}atomicAdd(&No[Ub],Jw(Fb));if A < 128u{Uj[A]= Bb;}workgroupBarrier();let Oe=atomicLoad(&No[Ub]);if(A < K)&(Oe < k){Uj[Oe]= R;}workgroupBarrier();}

fn LT(Dd:Ww,T:Db,R:Db,Dc:Qd,A:u32)-> u32{let Oe=A%128u;let Yn=A < 128u;let F=Ph(R);let Ga=Lo(Dc,select(0u+F/32u,268435456u+F,Yn));let Wj=XN(Ga);if Yn{HK[Oe]= Wj;}workgroupBarrier();let Ed=Xh(CJ(Cb(T),Ei(Dd.Oa,Dd.Bs,Yn)),Cb(R));var Se=!Wc(R,KF(T,Ei(Dd.Oz,Dd.UE,Yn)));var Ra=Bb;if Yn{Ra=select(Bb,Xj(Ed),Se);}else{Vo[Oe]= select(0u,Uo(Ed,UR(F,Ga,Wj,HK[Oe])),Se);}workgroupBarrier();if Dd.Qe!=4294967295u{let Pa=AB(Ra,A);Se&=(Oe==0u)| Wc(Pa.Fb,Go(Dd.Qe,Pa.Pf));}return select(0u,Vo[Oe],Yn&Se);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Z.Qb[id.y];let H=B.H;let E=Rj(Z.Ca,H);if !Jj(Z.Ca,H,E,A){return;}var C=Ow(H,A);let Dc=Hv(H);C.Ea=MO(FS(E,C,A),B.k,A);C.Ea=Zm(C.Ea,Ag(Cb(C.T)));loop{let K=Ay(E,C,A);UT(min(K,256u),B.k,A);C.Ea=Ff(C.Ea,Uj[B.k - 1u]);if Af(K <= 256u,A){break;}}C.T=Ff(Uj[0],C.Ea);var R=Uj[A%128u];if Y(H.Ja,256u){Ip(A);let GI=LT(B.Dd,C.T,R,Dc,A);R=select(Bb,R,GI!=0u);let Na=Zu(P(~A,GI),0u);C.Rh=Uj[~Na.x%128u];C.Tg=B.Tg;C.Oa=B.Dd.Oa;Qy(Z.Ca,B,C,C.Rh,A);}if Y(H.Ja,512u){if A < B.k{Ap(B.Mb,A,R);}To(H,Fu(C,B.Mb,B.k),A);}}







fn XN(Rv:P)-> P{return Ev(IK(Rv));}

fn YO(Wj:P)-> u32{return Ev(Ff(Wj,TC)).y >> NC;}

fn UR(F:u32,QM:P,PA:P,QA:P)-> u32{let Eu=F%32u==QM.x%32u;return YO(Oc(Ue(PA,countTrailingZeros(32u)),select(QA,Bb,Eu)));}

struct Qf{Ca:Ge,Xb:array<u32>}

var<workgroup> Pb:array<u32,64u>;

var<workgroup> Pr:array<u32,64u>;

fn UF(Zq:Pp,Nc:u32,FP:u32,Or:u32)-> u32{var V=Or;if Zq.Rc==1u{V=Z.Xb[Zq.O+Nc];}else if Zq.Rc==2u{V=Yd[Zq.O+Nc];}else if Zq.Rc==3u{V=G[FP];}return V;}

fn TF(at:u32)-> Pp{return Pp(Z.Xb[at+0u],Z.Xb[at+1u]);}

fn JH(Zd:u32,QQ:u32)-> bool{let YF=G[Zd]>= QQ;if YF{G[Zd]= 0u;}return YF;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let at=id.y*7u;let B=ZL(Z.Xb[at+0u],Z.Xb[at+1u],Z.Xb[at+2u],TF(at+3u),TF(at+5u));let Ua=Z.Ca.Ua;let Ka=B.Ka+A*12u;var Ij=false;if Y(B.Ja,8u)&(A==0u){Ij=JH(Ka+3u,Ua);}if Y(B.Ja,4u)&(A < B.Ti){Ij|=JH(Ka+0u,Z.Ca.Ji.IB);}if A+1u < B.Ti{let F=UF(B.MN,A,Ka+1u,0u);let Wf=UF(B.Pr,A,Ka+2u,A - 1u);Ij|=(F!=4294967295u)&(Wf+1u > A);Pb[A]= F;Pr[A]= select(4294967295u,Wf,Wf < A);G[Ka+1u]= select(0u,F,F < Ua);G[Ka+2u]= Pr[A];}workgroupBarrier();var Ie=Bb;var Cr=false;let R=select(4294967295u,A - 1u,A < B.Ti);for(var Nc=R;Nc!=4294967295u;Nc=Pr[Nc]){Ie|=Gi(Lg,Nc);Cr|=Pb[Nc]== 4294967295u;}Ij|=(R!=4294967295u)& !Cr&(Pb[R%64u]>= Ua);let JM=Ig(u32(Ij),A);if A < B.Ti{G[Ka+4u]= JM;G[Ka+5u]= u32(Cr);G[Ka+6u]= Ie.x;G[Ka+6u+1u]= Ie.y;}}







struct Pp{Rc:u32,O:u32}





struct ZL{Ja:u32,Ka:u32,Ti:u32,MN:Pp,Pr:Pp}













